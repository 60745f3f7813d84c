-- Traces that are patched and flushed, coroutines, errors through compiled code, and callbacks from C.
local ffi = require("ffi")
ffi.cdef("void qsort(void *, size_t, size_t, int (*)(const int *, const int *));")
for round = 1, 6 do
  local sum, words = 0, {}
  for i = 1, 1000000 do
    sum = (sum + (i % 3 == 0 and i * round or i % 7 == 0 and bit.bxor(i, sum) or 1)) % 1000003
  end
  for i in coroutine.wrap(function() for i = 1, 20000 do coroutine.yield(i) end end) do
    words[i] = select(2, pcall(i % 50 == 0 and error or tostring, i * 7919 % 10007 .. "", 0))
  end
  table.sort(words)
  local numbers = ffi.new("int[2000]")
  for i = 0, 1999 do numbers[i] = i * 7919 % 10007 end
  ffi.C.qsort(numbers, 2000, 4, function(a, b) return a[0] - b[0] end)
  print(sum, words[1000], numbers[1000])
  jit.flush()
end
