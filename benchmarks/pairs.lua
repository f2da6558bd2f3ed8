-- Run by both the engine's Lua and stock Lua. Returns a list of { name, loop }: each loop gives a sum to compare.
local function filled(count, key_of)
  local subject = {}
  for i = 1, count do subject[key_of(i)] = i end
  return subject
end

local function over(subject, rounds)
  return function()
    local sum = 0
    for _ = 1, rounds do
      for _, value in pairs(subject) do sum = sum + value end
    end
    return sum
  end
end

local function by_next(subject, rounds)
  return function()
    local sum = 0
    for _ = 1, rounds do
      for _, value in next, subject do sum = sum + value end
    end
    return sum
  end
end

local function text(i) return "key" .. i end
local function itself(i) return i end
local function object() return {} end

return {
  { "pairs, 1 string", over(filled(1, text), 10000) },
  { "pairs, 4 strings", over(filled(4, text), 5000) },
  { "pairs, 32 strings", over(filled(32, text), 600) },
  { "pairs, 10,000 strings", over(filled(10000, text), 2) },
  { "pairs, an array of 4", over(filled(4, itself), 5000) },
  { "pairs, an array of 1,000", over(filled(1000, itself), 20) },
  { "pairs, 1,000 scattered integers", over(filled(1000, function(i) return i * 7919 % 10007 end), 20) },
  { "pairs, 1,000 tables", over(filled(1000, object), 20) },
  { "next, 1,000 strings", by_next(filled(1000, text), 20) },
  { "next, 100,000 strings", by_next(filled(100000, text), 1) },
}
