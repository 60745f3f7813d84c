# Threads, a fork, an alarm in the middle of a loop, and modules in C.
use strict;
use threads;
use Digest::SHA 'sha256_hex';

print $_->join, "\n" for map {
    my $step = $_;
    threads->create(sub { sha256_hex(join ',', sort map { ($_ * $step) =~ s/(\d)\1/<$1>/gr } 1 .. 20000) });
} 3, 5, 7;
$SIG{ALRM} = sub { die "alarm\n" };
eval { alarm 1; 1 while 1 };
print $@, `echo child`;
fork or exit 3;
wait;
print $? >> 8, "\n";
