-- The CPU time of this thread, in ms.
local ffi = require("ffi")
ffi.cdef("int clock_gettime(int clock, long *time);")
local THREAD_CPU_CLOCK = 3

return function()
  local time = ffi.new("long[2]")
  ffi.C.clock_gettime(THREAD_CPU_CLOCK, time)
  return tonumber(time[0]) * 1e3 + tonumber(time[1]) / 1e6
end
