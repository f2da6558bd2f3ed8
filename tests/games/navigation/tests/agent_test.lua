local make = require("lib.make")

local WINDING = { "#######", "#.....#", "#####.#", "#.....#", "#.#####", "#.....#", "#######" }

local function distance(a, b)
  local dx, dy = a.transform.world_x - b.transform.world_x, a.transform.world_y - b.transform.world_y
  return math.sqrt(dx * dx + dy * dy)
end

local function arrive(t, walker, most)
  return t.step_until(function() return walker.agent.status == "arrived" end, most)
end

local function nearest_two(crowd)
  local least = math.huge
  for i = 1, #crowd do
    for j = 1, i - 1 do least = math.min(least, distance(crowd[i], crowd[j])) end
  end
  return least
end

test("it goes at its speed, and stops when its target is nil or destroyed", function(t)
  make.room(20, 1)
  local goal = make.spot(19, 0)
  local walker = make.agent(0, 0, { target = goal })
  t.step(30)
  t.near(walker.transform.x, 48)
  t.near(walker.agent.vx, 80)
  t.near(walker.agent.distance, 264, 2)
  walker.agent.target = nil
  t.step(5)
  t.near(walker.transform.x, 48)
  t.equal({ walker.agent.status, walker.agent.vx, walker.agent.vy }, { "idle", 0, 0 })
  walker.agent.target = goal
  t.step(3)
  goal:destroy()
  t.step(5)
  t.near(walker.transform.x, 52)
  t.equal({ walker.agent.status, walker.agent.target }, { "idle" })
end)

test("it steers a character or a body along a corridor that it just fits", function(t)
  make.map(WINDING)
  local goal = make.spot(5, 5)
  for _, shape in ipairs({ { shape = "circle", radius = 8 }, { width = 15, height = 15 } }) do
    for _, mover in ipairs({ {}, { character = { top_down = true } }, { character = {} },
      { body = { fixed_rotation = true } }, { body = { type = "kinematic" } } }) do
      mover.collider = shape
      local walker = make.agent(1, 1, { target = goal }, mover)
      t.step(2)
      t.near((walker.character or walker.body or walker.agent).vx, 80, 0.5)
      t.near(arrive(t, walker), 190, 8)
      t.near(distance(walker, goal), 0, 0.1)
      walker:destroy()
    end
  end
end)

test("once stopped, it leaves the velocity to scripts", function(t)
  local walker = make.agent(0, 0, { destination = { 500, 8 } }, { body = {} })
  t.step(3)
  walker.agent:stop()
  t.equal({ walker.body.vx, walker.agent.destination }, { 0 })
  walker.body.vy = 60
  t.step(10)
  t.near(walker.transform.y, 18)
  walker.agent:move_to(500, 8)
  t.step()
  walker:remove("agent")
  t.equal(walker.body.vx, 0)
end)

test("a trigger on it meets characters and static colliders, however fast it goes", function(t)
  make.room(30, 1)
  make.spot(10, 0, { name = "hero", collider = { width = 4, height = 4 }, character = { top_down = true } })
  make.spot(20, 0, { name = "coin", collider = { width = 1, height = 4 } })
  for _, speed in ipairs({ 80, 9000 }) do
    local walker = make.agent(0, 0, { speed = speed, destination = { 472, 8 } },
      { collider = { shape = "circle", radius = 4, trigger = true }, scripts = { "scripts/listener.lua" } })
    arrive(t, walker)
    t.equal(walker.met, { "hero", "coin" })
    walker:destroy()
  end
end)

test("it takes another way when a door shuts, waits when there is none, and goes on when one opens", function(t)
  local map = make.map({ ".........", ".#######.", "........." }).tilemap
  for _, count in ipairs({ 1, 4 }) do
    local goal, crowd = make.spot(8, 0), {}
    for i = 1, count do crowd[i] = make.agent(0, 0, { target = goal, keep_apart = false }) end
    t.step(20)
    map:set(6, 0, "#")
    t.step(60)
    t.near(crowd[1].transform.y, 40)
    map:set(6, 2, "#")
    t.step(4)
    t.equal({ crowd[1].agent.status, crowd[1].agent.vx }, { "unreachable", 0 })
    map:set(6, 0, ".")
    arrive(t, crowd[1], 200)
    map:set(6, 2, ".")
    goal:destroy()
  end
end)

test("it gets out of a wall that is built on it, and comes in from off the map", function(t)
  local map, goal = make.room(6, 3), make.spot(5, 1)
  local buried, outside = make.agent(1, 1, { target = goal }), make.agent(-5, 9, { target = goal, keep_apart = false })
  map.tilemap:set(1, 1, "#")
  arrive(t, buried)
  arrive(t, outside)
  t.near(distance(outside, goal), 0, 1e-3)
end)

test("it never crosses a wall to find room", function(t)
  make.map({ "#####", "#.#..", "#.#..", "#####" })
  local goal = make.spot(4, 1)
  local squeezed, outside = make.agent(1, 1, { radius = 12, target = goal }), make.agent(-3, 1, { target = goal })
  t.step(30)
  t.equal({ squeezed.agent.status, squeezed.transform.x, outside.agent.status }, { "unreachable", 24, "unreachable" })
end)

test("it stops as near as it can get to a target in a wall, or at its stop_distance", function(t)
  make.map({ ".....##" })
  local walker = make.agent(0, 0, { target = make.spot(5, 0) })
  arrive(t, walker)
  t.near(walker.transform.x, 72)
  walker.agent.stop_distance = 20
  walker.agent:move_to(8, 8)
  t.equal({ walker.agent.status, walker.agent.target, walker.agent.destination }, { "moving", nil, { 8, 8 } })
  arrive(t, walker)
  t.near(walker.transform.x, 28)
end)

test("it has its own costs and its own map", function(t)
  local map, goal = make.map({ ".D." }), make.spot(2, 0)
  make.map({ "#" }, { transform = { x = 16 } })
  local walker = make.agent(0, 0, { target = goal, costs = { door = 2 } })
  t.step(8)
  t.equal(walker.agent.status, "unreachable")
  walker.agent.map = map
  arrive(t, walker, 60)
end)

test("under a parent it still moves in the world, and time_scale holds it", function(t)
  make.map(WINDING)
  local goal, walker = make.spot(5, 5), make.agent(1, 1, {})
  walker:set_parent(make.spot(3, 3, { transform = { rotation = 1, scale_x = 2, scale_y = 2 } }))
  walker.agent.target = goal
  t.step(5)
  game.time_scale = 0
  local before = distance(walker, goal)
  t.step(5)
  t.equal(distance(walker, goal), before)
  game.time_scale = 1
  arrive(t, walker)
  t.near(distance(walker, goal), 0, 1e-3)
end)

test("a crowd from one spot files through a door, and settles round its target apart", function(t)
  local map = make.room(40, 21).tilemap
  for row = 0, 20 do map:set(14, row, row == 10 and "." or "#") end
  local goal, crowd = make.spot(28, 10), {}
  for i = 1, 60 do crowd[i] = make.agent(5, 10, { target = goal }) end
  t.step(120)
  for _ = 1, 120 do
    t.step(10)
    t.ok(nearest_two(crowd) > 10, "they are " .. nearest_two(crowd) .. " apart in tick " .. game.tick)
  end
  t.ok(nearest_two(crowd) > 15, "they are " .. nearest_two(crowd) .. " apart")
  local speed = 0
  for _, walker in ipairs(crowd) do
    t.ok(distance(walker, goal) < 150, "one is " .. distance(walker, goal) .. " away")
    speed = speed + math.sqrt(walker.agent.vx ^ 2 + walker.agent.vy ^ 2) / #crowd
  end
  t.ok(speed < 8, "their mean speed is " .. speed)
end)

test("two that meet head on step aside, and in a corridor squeeze past", function(t)
  for height, gap in pairs({ [5] = 6, [1] = 0 }) do
    local map, row, least = make.room(12, height), height // 2, math.huge
    local a, b = make.agent(0, row, {}), make.agent(11, row, {})
    a.agent.destination, b.agent.destination = { 184, a.transform.y }, { 8, a.transform.y }
    t.step_until(function()
      least = math.min(least, distance(a, b))
      return a.agent.status == "arrived" and b.agent.status == "arrived"
    end, 180)
    t.ok(least >= gap, "they came within " .. least)
    for _, entity in ipairs({ map, a, b }) do entity:destroy() end
  end
end)

test("a crowd catches a target that runs off across a large map", function(t)
  local map = make.room(120, 30).tilemap
  for row = 0, 25 do map:set(40, row, "#") map:set(80, 29 - row, "#") end
  local runner, crowd = make.agent(2, 2, { speed = 900, destination = { 1880, 440 } }), {}
  for i = 1, 8 do crowd[i] = make.agent(i, 8, { speed = 240, target = runner, stop_distance = 60 }) end
  t.step(900)
  for _, walker in ipairs(crowd) do t.near(distance(walker, runner), 80, 21) end
  t.equal({ runner.agent.status, crowd[8].agent.status }, { "arrived", "arrived" })
  runner.agent:stop()
  runner:teleport(8, 8)
  t.step()
  t.equal(crowd[8].agent.status, "moving")
end)

test("a crowd does the same again after a restore, whatever is asked meanwhile", function(t)
  local map, goal, crowd = make.map(WINDING).tilemap, make.spot(5, 5), {}
  for i = 1, 10 do crowd[i] = make.agent(1 + i % 5, 1, { radius = 4, target = goal }) end
  local function play(asking)
    for tick = 1, 90 do
      if tick == 30 then map:set(2, 2, ".") end
      if asking then nav.direction(24, 24, 16 + tick % 80, 56, { radius = 4 }) end
      t.step()
    end
    local places = {}
    for i, walker in ipairs(crowd) do places[i] = { walker.transform.x, walker.transform.y } end
    return places
  end
  t.step(10)
  local before = t.snapshot()
  local first = play(false)
  t.restore(before)
  t.equal(play(true), first)
end)

test("wrong fields say what is wrong", function(t)
  make.room(3, 3)
  local walker = make.agent(0, 0, {}, { name = "bee" })
  t.fails(function() walker.agent.target = "hero" end, "agent.target must be an entity")
  t.fails(function() walker.agent.vx = 1 end, "read-only")
  t.fails(function() walker.agent.destination = { 1 } end, "[x, y]")
  t.fails(function() walker.agent.destination = { 1e300, 0 } end, "limit")
  t.fails(function() walker.agent:move_to(0 / 0, 0) end, "argument 1 of move_to")
  t.fails(function() walker.agent.costs = { mud = true } end, "the cost of 'mud'")
  walker.agent.costs = { mudd = 2 }
  walker.agent:move_to(40, 40)
  t.fails(t.step, "(did you mean 'mud'?) [in the agent of 'bee'")
  walker.agent.costs, walker.agent.map = nil, walker
  t.fails(t.step, "agent.map must be an entity with a tilemap")
end)

test("behind a collider it is blocked, and keeps trying", function(t)
  make.room(20, 1)
  for _, mover in ipairs({ { character = { top_down = true } }, { body = { fixed_rotation = true } } }) do
    mover.collider = { width = 14, height = 14 }
    local door = make.spot(3, 0, { collider = {} })
    local walker = make.agent(0, 0, { destination = { 200, 8 } }, mover)
    t.near(t.step_until(function() return walker.agent.status ~= "moving" end), 25 + 30, 4)
    t.step(60)
    t.equal(walker.agent.status, "blocked")
    walker.agent:move_to(216, 8)
    t.near(t.step_until(function() return walker.agent.status == "blocked" end), 31, 0, "a new goal is a fresh try")
    door.collider.enabled = false
    t.step(6)
    t.equal(walker.agent.status, "moving")
    arrive(t, walker)
    walker:destroy()
  end
end)

test("one that is slow, or has no speed, is not blocked", function(t)
  local slow = make.agent(0, 0, { destination = { 200, 8 }, speed = 0.5 })
  local still = make.agent(0, 5, { destination = { 200, 88 }, speed = 0 })
  t.step(120)
  t.equal({ slow.agent.status, still.agent.status }, { "moving", "moving" })
end)

test("a point of a path is a destination", function(t)
  make.room(20, 1)
  local walker, points = make.agent(0, 0, {}), nav.path(8, 8, 104, 8)
  walker.agent.destination = points[#points]
  t.equal(walker.agent.destination, { 104, 8 })
  t.fails(function() walker.agent.destination = { x = 1 } end, "agent.destination needs the key 'y'")
end)
