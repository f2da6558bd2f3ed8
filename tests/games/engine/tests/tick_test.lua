local build = require("lib.build")

local function logger(log)
  return { any = function(self, name) log[#log + 1] = self.name .. "." .. name end }
end

test("the steps of a tick come in order", function(t)
  local log = {}
  build.box(0, 0, 8, 8, { collider = { trigger = true } })
  local e = build.box(0, 0, 8, 8, build.spy({
    name = "e", body = {}, animation = { sheet = "assets/strip.json", clip = "again", speed = 2 },
  }, logger(log)))
  world.spawn(build.spy({ name = "d" }, logger(log))):destroy()
  e:after(0, function() log[#log + 1] = "timer" end)
  t.step()
  t.equal(log, { "e.start", "d.start", "timer", "e.update", "e.on_trigger_enter", "e.on_animation_end",
    "e.late_update", "d.on_destroy", "e.draw" })
end)

test("a scene creates everything, then starts children first", function(t)
  local log = {}
  local hooks = { start = function(self) log[#log + 1] = self.name .. world.count() end }
  t.load({ entities = {
    build.spy({ name = "a", children = { build.spy({ name = "b" }, hooks) } }, hooks), build.spy({ name = "c" }, hooks),
  } })
  t.equal(log, { "b3", "a3", "c3" })
  t.equal(game.tick, 0)
end)

test("timers of 0.1 s and 1 s fire after exactly 6 and 60 ticks", function(t)
  local e = world.spawn({})
  for _, start in ipairs({ 0, 1, 7, 20011 }) do
    t.step(start)
    local from, fired = game.tick, {}
    e:after(0.1, function() fired[1] = game.tick - from end)
    e:after(1, function() fired[2] = game.tick - from end)
    t.step(61)
    t.equal(fired, { 6, 60 })
  end
end)

test("a repeating timer does not drift, and ends with its entity or its handle", function(t)
  local e, late, count = world.spawn({}), 0, 0
  local timer = e:every(0.1, function() count, late = count + 1, late + game.tick % 6 end)
  t.step(60000)
  t.equal({ count, late }, { 10000, 0 })
  timer:cancel()
  e:after(0.1, error)
  e:destroy()
  t.step(12)
  t.equal({ count, timer:active() }, { 10000, false })
end)

test("time_scale multiplies dt, and at 0 only unscaled things go on", function(t)
  local dts, scaled, unscaled = {}, false, false
  local e = world.spawn(build.spy({ body = { vx = 60 } }, { update = function(_, dt) dts[#dts + 1] = dt end }))
  e:after(0.05, function() scaled = true end)
  e:after(0.05, function() unscaled = true end, { unscaled = true })
  game.time_scale = 0
  t.step(3)
  t.equal({ dts, scaled, unscaled, e.transform.x, game.time }, { { 0, 0, 0 }, false, true, 0, 0 })
  game.time_scale = 0.5
  t.step(6)
  t.ok(scaled)
  t.near(e.transform.x, 3)
end)

test("a coroutine runs until it waits, and its errors keep their place", function(t)
  local ticks = {}
  local e = world.spawn({})
  e:coroutine(function(self)
    ticks[1] = self == e and game.tick
    wait(0.1)
    ticks[2] = game.tick
    wait()
    ticks[3] = game.tick
    wait()
    error("boom")
  end)
  t.step(7)
  t.equal(ticks, { 0, 6, 7 })
  t.fails(t.step, "boom [in a coroutine of entity 1]")
  t.fails(wait, "wait works only inside")
end)

test("tweens move numbers and colours, and end exactly", function(t)
  local e, plain, done = world.spawn({ sprite = { color = "#000000" } }), { n = 1 }, 0
  e:tween(e.transform, { x = 0.3 }, 1, { on_complete = function() done = done + 1 end })
  e:tween(e.sprite, { color = "#ff0000", alpha = 0 }, 1, { ease = "out_back" })
  e:tween(plain, { n = 5 }, 0.25, { delay = 0.25, yoyo = true })
  t.step(30)
  t.near(e.transform.x, 0.15)
  t.equal({ plain.n, done }, { 5, 0 })
  t.step(60)
  t.equal({ e.transform.x, e.sprite.color, e.sprite.alpha, plain.n, done }, { 0.3, "#ff0000", 0, 1, 1 })
  t.fails(function() e:tween(e.transform, { z = 1 }, 1) end, "transform has no field 'z'")
  t.fails(function() e:tween(plain, { n = 1 }, 1, { ease = "out_qaud" }) end, "did you mean 'out_quad'?")
end)

test("events reach listeners at once and in order, but not new or dead ones", function(t)
  local a, b, log = world.spawn({}), world.spawn({}), {}
  b:on("ping", function(n)
    log[#log + 1] = "b" .. n
    b:on("ping", function() log[#log + 1] = "new" end):cancel()
  end)
  a:on("ping", function(n) log[#log + 1] = "a" .. n end)
  events.emit("ping", 1)
  b:destroy()
  events.emit("ping", 2)
  t.equal(log, { "b1", "a1", "a2" })
end)

test("a covered scene rests, and pop resumes it with values", function(t)
  local updates, resumed, heard = 0, nil, false
  local below = world.spawn(build.spy({}, {
    update = function() updates = updates + 1 end,
    on_resume = function(_, ...) resumed = table.pack(...) end,
  }))
  below:on("ping", function() heard = true end)
  scene.push("scenes/doors.json")
  t.step(5)
  events.emit("ping")
  t.equal({ updates, heard, scene.current(), below.alive }, { 0, false, "scenes/doors.json", true })
  local door = world.find("door")
  scene.pop(1, nil, below)
  t.step()
  t.equal({ updates, resumed, door.alive }, { 1, { 1, nil, below, n = 3 }, false })
  t.fails(scene.pop, "the last scene cannot be popped")
end)

test("leaving a scene unloads and does not destroy, and state outlives it", function(t)
  local log = {}
  t.load({ entities = { build.spy({ name = "e" }, logger(log)) } })
  game.state.kept = 1
  scene.reload()
  scene.change("scenes/empty.json")
  t.step()
  t.equal(log, { "e.start", "e.on_unload", "e.start", "e.on_unload" })
  t.equal({ game.state.kept, world.count() }, { 1, 0 })
  t.fails(function() scene.change("scenes/door.json") end, "did you mean 'scenes/doors.json'?")
end)

test("an entity that is destroyed as its scene is left hears of it once", function(t)
  local log = {}
  local early = world.spawn(build.spy({ name = "early" }, logger(log)))
  local late
  world.spawn(build.spy({}, { on_unload = function() late:destroy() end }))
  late = world.spawn(build.spy({ name = "late" }, logger(log)))
  early:destroy()
  scene.change("scenes/empty.json")
  t.step()
  t.equal(log, { "early.start", "late.start", "early.on_destroy", "late.on_destroy" })
end)

test("a new scene's entities and timers wait for the next tick", function(t)
  local ticks = {}
  scene.change({ entities = { build.spy({}, {
    start = function(self)
      ticks.start = game.tick
      self:after(0, function() ticks.at_once = game.tick end)
      self:after(0.1, function() ticks.later = game.tick end)
    end,
    update = function() ticks.update = ticks.update or game.tick end,
  }) } })
  t.step(10)
  t.equal(ticks, { start = 1, update = 2, at_once = 2, later = 7 })
end)

test("a key held across a change of scene is not pressed again", function(t)
  local presses = 0
  local counter = build.spy({}, { update = function() presses = presses + (input.pressed("jump") and 1 or 0) end })
  t.load({ entities = { counter } })
  t.press("key:Space")
  t.step()
  scene.reload()
  t.step(3)
  t.equal({ presses, input.down("jump") }, { 1, true })
end)

test("actions belong to games, scenes and players, and can be rebound", function(t)
  t.fails(function() input.down("open") end, "there is no action 'open'")
  t.load("scenes/doors.json")
  t.press("key:O")
  t.press("pad:leftx-", 2, 0.6)
  t.step()
  t.equal({ input.down("open"), input.down("left", 1), input.down("left", 2) }, { true, false, true })
  t.near(input.axis("left", "right"), -0.5, 1e-3)
  input.bind("jump", { "key:o" })
  t.equal({ input.down("jump"), input.bindings("jump") }, { true, { "key:O" } })
  t.fails(function() input.bind("jump", { "key:Spcae" }) end, "did you mean 'key:Space'?")
end)

test("the mouse points into the world through the camera", function(t)
  t.load({ entities = { { transform = { x = 100, y = 50 }, camera = { zoom = 2 } } } })
  t.move_mouse(42, 24)
  t.step()
  t.equal({ input.mouse() }, { 105, 50 })
  t.equal({ view.bounds() }, { 84, 38, 32, 24 })
end)

test("playing a clip after another has finished clears `finished`, and each ends once", function(t)
  local ends = {}
  local e = world.spawn(build.spy({ animation = { sheet = "assets/strip.json", clip = "once" } },
    { on_animation_end = function(_, clip) ends[#ends + 1] = clip .. game.tick end }))
  t.step(20)
  t.equal({ e.animation.finished, e.animation.frame, e.sprite.source }, { true, 2, { 8, 0, 4, 4 } })
  e.animation:play("again")
  t.equal(e.animation.finished, false)
  t.step(20)
  t.equal(ends, { "once6", "again22" })
  t.fails(function() e.animation:play("onec") end, "has no clip 'onec' (did you mean 'once'?)")
end)

test("a voice lasts as long as its sound, at its pitch, with no sound card", function(t)
  local plain, high = audio.play("assets/beep.wav"), audio.play("assets/beep.ogg", { pitch = 2 })
  local tune = audio.music("assets/beep.flac")
  t.step(14)
  t.equal({ plain:playing(), high:playing() }, { true, false })
  scene.change("scenes/empty.json")
  t.step()
  t.equal({ plain:playing(), tune:playing() }, { false, true })
  audio.music(nil, { fade = 0.1 })
  t.step(6)
  t.equal(tune:playing(), false)
end)

test("scripts can load the game's own files, and nothing else", function(t)
  t.equal(require("lib.nested").name, "lib.nested")
  t.ok(rawequal(require("lib.nested"), require("lib.nested")))
  t.equal(data.json("game.json").view, { width = 64, height = 48 })
  t.fails(function() data.text("../engine/game.json") end, "cannot use '..'")
  t.fails(function() require("lib.biuld") end, "did you mean 'lib/build.lua'?")
  t.equal({ io, dofile, loadfile, package.loadlib, string.dump, os.execute, debug.sethook }, {})
  t.equal(load("\27Lua"), nil)
  setmetatable({}, { __gc = function() game.state.finalized = true end })
  collectgarbage()
  t.equal(game.state.finalized, nil)
end)

test("wrong calls name the mistake", function(t)
  t.fails(function() world.spwan({}) end, "world has no 'spwan' (did you mean 'spawn'?)")
  t.fails(function() world.spawn({}).destroy() end, "call it with ':', not '.'")
  t.fails(function() world.spawn({}):teleport(1) end, "argument 2 of teleport (y) must be a number, got nil")
  t.fails(function() draw.rect(0, 0, 1, 1) end, "only inside a script's draw() callback")
  t.fails(function() game.score = 1 end, "keep your own values in game.state") -- luacheck: ignore
  t.fails(function() scene:change("scenes/empty.json") end, "call the functions of scene with '.', not ':'")
  t.fails(function() events:emit("x") end, "call the functions of events with '.', not ':'")
  local loop = {}
  loop.children = { loop }
  t.fails(function() world.spawn(loop) end, "limit")
end)

test("a test cannot pull the scene from under a callback", function(t)
  local e = world.spawn({})
  e:on("ping", function() t.load({}) end)
  t.fails(function() events.emit("ping") end, "cannot step or load")
  t.fails(function() e:coroutine(function() t.step() end) end, "cannot step or load")
  t.fails(function() world.spawn(build.spy({}, { start = function() t.step() end })) end, "cannot step or load")
end)

test("the checks of a test can fail", function(t)
  t.fails(function() t.equal({ 1, { a = 2 } }, { 1, { a = 3 } }) end, 'expected 3 at [2]["a"], got 2')
  t.fails(function() t.equal({ 1, 2 }, { 1 }) end, "expected nil at [2], got 2")
  t.fails(function() t.near(0 / 0, 1, 5) end, "give or take")
  t.fails(function() t.ok(nil, "note") end, "note: expected a true value")
  t.fails(function() t.step_until(function() end, 3) end, "did not come true in 3 ticks")
  t.ok(not pcall(t.fails, function() end))
end)

test("a scene has the values that it was given, through a cover and a reload", function(t)
  local bag = { "key" }
  t.load("scenes/empty.json", "north", nil, bag)
  scene.push({}, 7)
  t.step()
  t.equal({ scene.arguments() }, { 7 })
  scene.pop()
  scene.reload()
  t.step()
  local door, nothing, same = scene.arguments()
  t.equal({ door, nothing == nil, rawequal(same, bag) }, { "north", true, true })
  scene.change({})
  t.step()
  t.equal(select("#", scene.arguments()), 0)
end)

test("a wrong argument is named, and so is what it was, in Lua's words", function(t)
  local e = world.spawn({})
  t.fails(function() e:after(print, 1) end, "argument 1 of after (seconds) must be a number, got a function")
  t.fails(function() e.after(1, print) end, "after is a method: call it with ':', not '.'")
  t.fails(function() e:every(1, {}, 2) end, "argument 2 of every (fn) must be a function")
  t.fails(function() e:tween({ x = 1 }, 1) end, "argument 2 of tween (fields) must be a table of named fields, got 1")
  t.fails(function() save.write("a", 12) end, "argument 2 of write (data) must be a table, got 12")
  t.fails(function() wait({ a = 1 }) end, "argument 1 of wait (delay) must be seconds or a task, got a table")
  t.fails(function() world.find(e.transform) end, "got a component, task or voice")
  t.fails(function() world.find({ 1, a = 2 }) end, "got a table that is neither a list nor named fields")
  t.fails(function() e:after(1, print).cancel() end, "this is a method of a task")
  t.fails(function() world.spawn({ parent = e }) end, "call set_parent on it")
  t.fails(function() t.step_until(function() end, 2, "the door") end, "the door: this did not come true in 2 ticks")
  e:on("quit", game.quit)
  t.fails(function() events.emit("quit", "now") end, "argument 1 of quit (status) must be a whole number")
end)

test("a module's setting is set and read by one function", function(t)
  t.equal({ physics.substeps(), physics.substeps(8), physics.substeps() }, { 4, 8, 8 })
  t.equal({ physics.gravity(3, 4) }, { 3, 4 })
  t.equal({ physics.gravity() }, { 3, 4 })
  t.fails(function() physics.gravity(3) end, "argument 2 of gravity (y)")
end)
