local Probe = {}

local function bytes(text) return (text:gsub(".", function(c) return ("%02x"):format(c:byte()) end)) end

local function depth_of(recurse)
  local depth = 0
  local function deeper()
    depth = depth + 1
    recurse(deeper)
  end
  pcall(deeper)
  return depth
end

local probes = {
  function() return 1e15, 1e100, -0.0, 2 ^ 63, 5e-324, 0.1 + 0.2, 1 / 0, math.mininteger, 1e15 // 1, 2 ^ 0.5 end,
  function() return ("%.17g %e %g %10.3f %.0f %.0f %5.1e"):format(0.1, 1e-7, 1e-5, 2.0005, 0.5, 2.5, 1e100) end,
  function() return ("%d %x %o %c %i %5s %q"):format(math.maxinteger, -1, 8, 65, 3, "a", 1 / 3) end,
  function() return ("%a %a %A"):format(1, 0.1, -255.5) end,
  function() return ("%a %q"):format(5e-324, 1e-310) end,
  function() return ("%.3a %.0a %12.1a"):format(0.1, 1.5, 1.96875) end,
  function() return ("%f %5.1f %g"):format(1 / 0, -1 / 0, 1 / 0), #("%.99f"):format(1e308) end,
  function() return tonumber("0x1.8p1"), tonumber("1e400"), tonumber("2.2250738585072011e-308"), tonumber("0x.1") end,
  function() return tonumber("9007199254740993.0"), tonumber("inf") end,
  function() return tonumber(" 0x7fffffffffffffff "), tonumber("z", 36) end,
  function() return bytes(string.pack("lLT", -1, 2, 3)), string.packsize("lLTjn"), bytes(string.pack("s", "ab")) end,
  function() return string.packsize("!bd"), string.packsize("!bi16"), string.unpack("l", ("\255"):rep(8)) end,
  function() return "a" < "B", "é" < "z", ("é"):upper(), ("\200a"):match("%a+"), ("\160"):match("%s") end,
  function() return 5.5 % -2, -7 // 2.0, math.fmod(1e300, 7), 1 << 63, math.tointeger(2 ^ 53), math.ult(1, -1) end,
  function() return math.sin(1e22), math.exp(0.3), math.log(7, 3), 1.1 ^ 30.5, math.random(1 << 40), math.random() end,
  function() return os.date("!%c %j", 1 << 33), os.time({ year = 2100, month = 3, day = 1 }) end,
  function() return depth_of(function(again) assert(pcall(again)) end) end,
  function() return depth_of(function(again) coroutine.wrap(again)() end) end,
  function() return depth_of(function(again) ("a"):gsub("a", again) end) end,
  function() return depth_of(function(again) again() end) end,
  function() return ("x"):rep(1 << 40) end,
  function() return table.unpack({}, 1, 1 << 33) end,
  function() return ("abc"):sub(-(1 << 40), 1 << 40) end,
  function() return utf8.char(0x7fffffff):len(), utf8.len("é\255"), utf8.offset("aé", 1 << 33) end,
  function() return tostring({}), tostring(print), ("%p"):format(Probe) end,
  function() return data.text("assets/Note.txt") end,
  function() return data.text("assets") end,
  function() return require("lib.absent") end,
}

function Probe.start()
  game.state.results = {}
  for i, probe in ipairs(probes) do
    local results = table.pack(pcall(probe))
    for k = 1, results.n do results[k] = tostring(results[k]) end
    game.state.results[i] = table.concat(results, " ")
  end
end

return Probe
