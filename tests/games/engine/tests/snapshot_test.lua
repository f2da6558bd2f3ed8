local build = require("lib.build")

test("restoring at random ticks always leads to where the unbroken run went", function(t)
  local function play(from, to)
    for tick = from + 1, to do
      if tick % 37 == 0 then t.press("jump") else t.release("jump") end
      t.step()
    end
    return { game.tick, game.state.sum, world.count(), scene.current() or "pushed" }
  end
  t.load("scenes/churn.json")
  local stops, seed = { { tick = 0, snapshot = t.snapshot() } }, 1
  local function pick(most) -- Not math.random, which is the game's.
    seed = seed * 48271 % 0x7fffffff
    return seed % most + 1
  end
  for i = 2, 12 do
    local tick = stops[i - 1].tick + pick(40)
    stops[i] = { tick = tick, state = play(stops[i - 1].tick, tick), snapshot = t.snapshot() }
  end
  for _ = 1, 30 do
    local from = pick(#stops - 1)
    local to = stops[from + pick(#stops - from)]
    t.restore(stops[from].snapshot)
    t.equal(play(stops[from].tick, to.tick), to.state)
  end
end)

test("the game goes back, and the test's own variables do not", function(t)
  local ball = build.ball(0, 0, 4, { body = { vx = 60 }, tags = { "ball" } })
  local body, notes = ball.body, {}
  ball.bag = { coins = 1 }
  local bag = ball.bag
  t.press("left")
  t.snapshot()
  t.step(30)
  notes.x, bag.coins, ball.bag, game.state.late = ball.transform.x, 2, nil, true
  t.release("left")
  save.write("late", {})
  ball:destroy()
  t.step()
  t.restore()
  t.equal({ game.tick, ball.alive, body.vx, game.state.late or false, save.list() }, { 0, true, 60, false, {} })
  t.ok(rawequal(ball.bag, bag) and bag.coins == 1 and rawequal(world.tagged("ball")[1], ball))
  t.step(30)
  t.equal({ ball.transform.x, input.down("left") }, { notes.x, true })
end)

test("what was made after the snapshot is safe to touch, and is gone", function(t)
  local before = t.snapshot()
  scene.push({ entities = { { name = "late", prefab = "prefabs/walker.json" } } })
  t.step()
  local late = world.find("late")
  local transform, timer = late.transform, late:after(1, print)
  t.restore(before)
  collectgarbage()
  scene.push({ entities = { { prefab = "prefabs/walker.json" } } }) -- It gets the same id, and its timer too.
  t.step()
  world.each("transform")():after(1, print)
  t.equal({ late.alive, timer:active(), late.no_such_method }, { false, false })
  t.fails(function() return transform.x end, "no longer exists")
end)

test("coroutines go back too, even once they have ended", function(t)
  game.state.counter = coroutine.wrap(function()
    local count = 0
    game.state.peek = function() return count end
    local function climb(depth)
      count = count + 1
      coroutine.yield(count)
      if depth < 100 then climb(depth + 1) end
      return depth
    end
    climb(1)
    return "done"
  end)
  local fresh = t.snapshot()
  game.state.counter()
  local started = t.snapshot()
  for _, case in ipairs({ { started, 2 }, { fresh, 1 }, { started, 2 } }) do
    t.restore(case[1])
    for count = case[2], 100 do t.equal({ game.state.counter(), game.state.peek() }, { count, count }) end
    t.equal(game.state.counter(), "done")
  end
end)

test("wrong uses of snapshots say what is wrong", function(t)
  t.fails(t.restore, "call t.snapshot() first")
  t.fails(function() t.restore({}) end, "what t.snapshot() returned")
  t.fails(function() world.spawn(build.spy({}, { start = t.snapshot })) end, "cannot take a snapshot from inside")
end)

test("a coroutine cannot restore the snapshot that holds it", function(t)
  game.state.routine = coroutine.wrap(function() t.fails(t.restore, "inside a coroutine that it holds") end)
  t.snapshot()
  game.state.routine()
end)

test("an entity from after a snapshot is nobody once that is restored, and itself again in a later one", function(t)
  local first = world.spawn({ transform = { x = 1 } })
  t.equal(first.transform.x, 1)
  first:destroy()
  t.step()
  local before = t.snapshot()
  local late = world.spawn({ transform = { x = 2 } })
  t.equal(late.transform.x, 2)
  local after = t.snapshot()
  t.restore(before)
  t.equal(world.spawn({ transform = { x = 3 } }).transform.x, 3)
  t.fails(function() return late.transform end, "was destroyed and removed")
  t.restore(after)
  t.equal({ late.alive, late.transform.x }, { true, 2 })
end)

test("an entity that only the test holds stays removed, in whatever order snapshots are restored", function(t)
  for _, successors in ipairs({ 0, 1 }) do
    local old = world.spawn({ transform = { x = 1 } })
    local id = old.id
    t.equal(old.transform.x, 1)
    local alive = t.snapshot()
    old:destroy()
    t.step()
    for _ = 1, successors do t.equal(world.spawn({ transform = { x = 2 } }).transform.x, 2) end
    local gone = t.snapshot()
    t.restore(alive)
    t.equal(old.transform.x, 1)
    t.restore(gone)
    t.equal({ old.alive, old.id }, { false, id })
    t.fails(function() return old.transform end, "was destroyed and removed")
  end
end)

test("a removed entity keeps its name through a restore", function(t)
  local before = t.snapshot()
  local named = world.spawn({ name = "bob" })
  named:destroy()
  t.step()
  t.restore(before)
  t.equal({ named.name, named.alive }, { "bob", false })
end)
