# Fibers, threads, continuations, overflows of the machine's stack, signals and children.
require "continuation"
require "timeout"

squares = Enumerator.new { |out| 1.step { |i| out << i * i } }
p Array.new(5000) { squares.next }.sum
p (1..4).map { |k| Thread.new { (1..30_000).map { |i| (i * k).to_s }.sort.last } }.map(&:value)
rounds = 0
again = nil
callcc { |here| again = here }
again.call if (rounds += 1) < 100
nested = (1..500_000).reduce([]) { |inner, _| [inner] }
[-> { Marshal.dump(nested) }, -> { Timeout.timeout(0.1) { loop {} } }].each do |work|
  work.call
rescue SystemStackError, Timeout::Error => e
  p e.class
end
told = Queue.new
trap("USR1") { told << :told }
Process.wait(fork { Process.kill("USR1", Process.ppid) })
GC.start
p told.pop, rounds, `echo child`
