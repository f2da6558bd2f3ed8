local function keys_of(iterator, subject, first)
  local keys = {}
  for key in iterator, subject, first do keys[#keys + 1] = key end
  return keys
end

local function assert_order(t, subject, expected)
  for _, keys in ipairs({ keys_of(pairs(subject)), keys_of(next, subject), keys_of(pairs(subject)) }) do
    t.equal(#keys, #expected)
    for index, key in ipairs(expected) do t.ok(rawequal(keys[index], key), "key " .. index) end
  end
end

test("keys come in one order, however they were put in", function(t)
  local early, entity = {}, world.spawn({ children = { {} } })
  local expected = {
    1, 2, 7, math.maxinteger, math.mininteger, -3, 0, -math.huge, -0.5, 2.5, 1e300, "", "B", "a", "a\0", "ab",
    ("long"):rep(20), "\255", false, true, print, math.abs, math.sin, early, entity, false, function() return t end,
    coroutine.create(print), entity.transform, {},
  }
  expected[26] = entity:children()[1] -- Its table is made last, but it counts from its creation.
  for _ = 1, 20 do
    local subject, left = {}, table.move(expected, 1, #expected, 1, {})
    while #left > 0 do subject[table.remove(left, math.random(#left))] = true end
    assert_order(t, subject, expected)
  end
end)

test("a table that gains and loses keys is always listed as it is", function(t)
  local subject = {}
  for _ = 1, 500 do
    local number = math.random(12)
    subject[math.random(2) == 1 and number or ("%02d"):format(number)] = math.random(2) == 1 or nil
    local expected = {}
    for key = 1, 12 do expected[#expected + 1] = subject[key] and key end
    for key = 1, 12 do expected[#expected + 1] = subject[("%02d"):format(key)] and ("%02d"):format(key) end
    assert_order(t, subject, expected)
  end
end)

test("a loop may clear fields, nest and look ahead", function(t)
  for _, walk in ipairs({ pairs, function(subject) return next, subject end }) do
    for _, keys in ipairs({ { "a", "b", "c", "d" }, { 1, 2, 3, 4 } }) do
      local subject, seen = { [keys[1]] = 1, [keys[2]] = 2, [keys[3]] = 3, [keys[4]] = 4 }, {}
      for key, value in walk(subject) do
        subject[key], subject[keys[2]] = nil, nil
        seen[#seen + 1] = { value, #keys_of(walk(subject)), (select(2, next(subject, key))) }
      end
      t.equal(seen, { { 1, 2, 3 }, { 3, 1, 4 }, { 4, 0 } })
      t.equal(next(subject), nil)
    end
  end
end)

test("pairs heeds __pairs, and having been iterated keeps no key alive", function(t)
  t.equal(keys_of(pairs(setmetatable({}, { __pairs = function() return ipairs({ 5, 6 }) end }))), { 1, 2 })
  t.fails(function() pairs(nil) end, "table expected, got nil")
  local weak = setmetatable({ [{}] = 1, kept = 2 }, { __mode = "k" })
  t.equal(#keys_of(pairs(weak)), 2)
  collectgarbage()
  t.equal(keys_of(pairs(weak)), { "kept" })
end)

test("sorting keeps ties in order, and survives a comparison that makes no sense", function(t)
  for count = 0, 300, 23 do
    local list = {}
    for place = 1, count do list[place] = { rank = math.random(9), place = place } end
    table.sort(list, function(a, b) return a.rank < b.rank end)
    for i = 2, count do t.ok(list[i - 1].rank * 1000 + list[i - 1].place < list[i].rank * 1000 + list[i].place) end
  end
  local list = { 5, 3, 1, 4, 2, 6 }
  table.sort(list, function() return math.random(2) == 1 end)
  table.sort(list)
  t.equal(list, { 1, 2, 3, 4, 5, 6 })
  t.fails(function() table.sort({ 1, "a" }) end, "attempt to compare")
end)

test("objects are shown with a serial, given when they are first shown", function(t)
  local first, second = {}, setmetatable({}, { __name = "Named" })
  t.equal({ tostring(second), tostring(first), tostring(second) },
    { "Named: 0x00000001", "table: 0x00000002", "Named: 0x00000001" })
  t.equal(("%d%% %s %12p %p"):format(5, print, first, 1), "5% function: 0x00000003   0x00000002 (null)")
  t.equal(tostring(setmetatable({}, { __tostring = function() return "own" end })), "own")
end)

test("the operator ^ is the engine's own, folded or not", function(t)
  local x, y, ours = 1.1, 3.45, 0x1.63aafea134d3ep+0 -- glibc's last bit differs for these.
  t.equal({ x ^ y, 1.1 ^ 3.45, math.pow(x, y) }, { ours, ours, ours }) -- luacheck: ignore
  t.equal({ 10 ^ 15, 3 ^ 4, (-2) ^ 3, 2 ^ -1074, math.log(1000, 10), math.log(8, 2) }, { 1e15, 81, -8, 5e-324, 3, 3 })
end)

test("math.random follows its seed and keeps to its range", function(t)
  local function draw() return { math.random(), math.random(6), math.random(-3, 3), math.random(0) } end
  local fresh = draw()
  math.randomseed(0)
  t.equal(draw(), fresh)
  local seen = {}
  for _ = 1, 200 do seen[math.random(-1, 3)] = true end
  t.equal(keys_of(pairs(seen)), { 1, 2, 3, -1, 0 })
  t.fails(function() math.random(2, 1) end, "interval is empty")
end)

test("the clock is the ticks', and the calendar is UTC", function(t)
  t.step(90)
  t.equal({ os.clock(), os.time(), os.date() }, { 1.5, 1, "Thu Jan  1 00:00:01 1970" })
  t.equal(os.date("!%F %T %a %j %I%p", 951827696), "2000-02-29 12:34:56 Tue 060 12PM")
  t.equal(os.time({ year = 1999, month = 14, day = 29, min = 34, sec = 56 }), 951827696)
  for _ = 1, 200 do
    local time = math.random(-1e11, 1e11)
    t.equal(os.time(os.date("*t", time)), time)
  end
end)

test("churn for ten seconds", function(t)
  t.load("scenes/churn.json")
  for round = 1, 20 do
    t.press(round % 2 == 0 and "left" or "pad:leftx+", 1, round / 20)
    t.move_mouse(round, 2)
    t.step(28)
    t.release("left")
    t.tap("jump")
  end
  t.ok(game.state.sum > 0)
end)

test("a stored replay of format 1 still plays, and the test goes on from its end", function(t)
  t.replay("tests/replays/churn.replay")
  t.equal(game.tick, 600)
  t.step()
  t.equal(input.value("right"), 0)
  t.fails(function() t.replay("tests/replays/churn.replay") end, "needs a fresh game")
end)

test("a replay that diverges fails its test", function(t)
  game.state.extra = true
  t.fails(function() t.replay("tests/replays/churn.replay") end,
    "diverges at tick 0 (as the scene loads), in: game.state")
end)

test("a message names a function by its own name, whatever else it is called", function(t)
  for i = 1, 20 do _G["alias" .. i] = math.atan end
  t.equal(select(2, pcall(math.atan, "x")), "bad argument #1 to 'math.atan' (number expected, got string)")
  t.equal({ getmetatable(world), package.loaded.math == math }, { "world", true })
end)
