local log = {}

local function note(text)
  return function(_, ...) log[#log + 1] = table.concat({ text, ... }, " ") end
end

local function heard()
  local text = table.concat(log, ", ")
  log = {}
  return text
end

local function noisy(name, state)
  state = state or {}
  state.enter, state.exit = state.enter or note("enter " .. name), state.exit or note("exit " .. name)
  return state
end

local function run(states, more, transitions)
  log = {}
  game.state.machine = { initial = "a", states = states, transitions = transitions }
  return world.spawn({ name = "it", fsm = { machine = "machines/chosen.lua" } }, more)
end

local function spy(hooks)
  return { scripts = { "scripts/spy.lua" }, properties = { hooks = hooks } }
end

local SHEET = { animation = { sheet = "assets/strip.json" } }

test("the first state is entered after start, and updates between update and late_update", function(t)
  run({ a = noisy("a", { update = function(_, dt) note("a")(nil, dt * 60) end }) }, spy({
    start = function(self) note("start in")(nil, self.fsm.state) end,
    update = function() note("update")() end,
    late_update = function() note("late")() end,
  }))
  t.equal(heard(), "start in a, enter a")
  t.step()
  t.equal(heard(), "update, a 1.0, late")
end)

test("go leaves and enters at once, with its values, and starts the time again", function(t)
  local it = run({ a = noisy("a"), b = noisy("b") })
  t.step(30)
  t.near(it.fsm.time, 0.5)
  it.fsm:go("b", 1, 2)
  t.equal({ it.fsm.state, it.fsm.previous, it.fsm.time }, { "b", "a", 0 })
  it.fsm:go("b")
  t.equal(heard(), "enter a, exit a, enter b 1 2, exit b, enter b")
  t.equal({ it.fsm:is("a"), it.fsm:is("a", "b") }, { false, true })
end)

test("data or start may choose the first state, and the initial one is then never entered", function(t)
  local it = run({ a = noisy("a"), b = noisy("b") }, { fsm = { state = "b", time = 2 } })
  t.equal({ heard(), it.fsm.time }, { "enter b", 2 })
  it = run({}, spy({ start = function(self) self.fsm:go("b") end }))
  t.equal({ heard(), it.fsm.previous }, { "enter b", "" })
end)

test("the first open transition is taken, the machine's before the state's, and one in a tick", function(t)
  local function is(key) return function(self) return self[key] end end
  local it = run({
    a = { transitions = { { to = "b", when = is("x") }, { to = "c", when = is("y") } } },
    b = { transitions = { { to = "c" } }, update = function() note("b")() end },
    c = {},
    dead = noisy("dead"),
  }, nil, { { to = "dead", when = is("hit") } })
  t.step(3)
  t.equal(it.fsm.state, "a")
  it.x, it.y = true, true
  t.step()
  t.equal({ it.fsm.state, heard() }, { "b", "b" })
  it.hit = true
  t.step(5)
  t.equal({ it.fsm.state, it.fsm.previous, heard() }, { "dead", "b", "enter dead" })
end)

test("after takes as many ticks as a timer, wherever in a tick the state began", function(t)
  for _, moment in ipairs({ "update", "late_update" }) do
    local fired
    local it = run({ a = {}, b = { transitions = { { to = "a", after = 0.25 } } } }, spy({
      [moment] = function(self)
        if self.fsm.previous == "" then
          self.fsm:go("b")
          self:after(0.25, function() fired = game.tick end)
        end
      end,
    }))
    t.step_until(function() return it.fsm.previous == "b" end)
    t.equal(fired, game.tick)
  end
end)

test("every condition of a transition must hold, and time follows time_scale", function(t)
  local it = run({
    a = { transitions = { { to = "b", after = function(self) return self.delay end, when = function(self)
      return self.ready
    end } } },
    b = {},
  })
  it.delay, it.ready, game.time_scale = 0.5, true, 0.5
  t.step(59)
  it.ready = false
  t.step(2)
  t.equal(it.fsm.state, "a")
  it.ready = true
  t.step()
  t.equal(it.fsm.state, "b")
end)

test("an event takes a transition only in a state that has one, if its guard agrees", function(t)
  local it = run({
    a = { transitions = { { to = "b", on = "hit", when = function(_, power) return power > 1 end } } },
    b = noisy("b"),
  }, nil, { { to = "b", on = "stun" } })
  t.step(3)
  t.equal({ it.fsm:send("hit", 1), it.fsm:send("hit", 2), it.fsm:send("hit", 3) }, { false, true, false })
  t.equal({ it.fsm:send("stun"), heard() }, { true, "enter b 2, exit b, enter b" })
end)

test("each state plays its clip, and finished waits for it", function(t)
  local it = run({
    a = { clip = "cycle" },
    b = { clip = "once", transitions = { { to = "c", finished = true } } },
    c = { clip = "once", transitions = { { to = "d", finished = true } } },
    d = { clip = function(self) return self.choice end },
    e = { clip = "cycle" },
  }, SHEET)
  t.step()
  it.fsm:go("e")
  t.equal({ it.animation.clip, it.animation.frame }, { "cycle", 1 })
  it.fsm:go("e")
  t.equal(it.animation.frame, 0)
  it.fsm:go("b")
  t.equal(t.step_until(function() return it.fsm:is("d") end), 13)
  t.equal(it.animation.clip, "once")
  it.choice = "cycle"
  t.step()
  t.equal(it.animation.clip, "cycle")
end)

test("a change made by enter, exit or a guard overrides the one under way", function(t)
  local function divert(self) self.fsm:go("z") return true end
  local it = run({
    a = { exit = divert },
    b = noisy("b", { enter = divert, clip = "never played" }),
    c = { transitions = { { to = "a", when = divert } } },
    z = { enter = note("z") },
  })
  it.fsm:go("b")
  t.equal({ it.fsm.state, heard() }, { "z", "z" })
  it.fsm:go("b")
  t.equal({ it.fsm.state, heard() }, { "z", "exit b, z" })
  it.fsm:go("c")
  t.step()
  t.equal({ it.fsm.state, heard() }, { "z", "z" })
end)

test("any callback may remove the fsm or destroy the entity", function(t)
  local ending
  local function at(place)
    return function(self)
      if self.place == place then ending(self) end
      return ({ when = true, after = 0, clip = "cycle" })[place]
    end
  end
  local state = { enter = at("enter"), exit = at("exit"), update = at("update"), clip = at("clip"),
    transitions = { { to = "a", when = at("when"), after = at("after") } } }
  for _, way in ipairs({ function(self) self:remove("fsm") end, function(self) self:destroy() end }) do
    for _, place in ipairs({ "enter", "exit", "update", "clip", "when", "after" }) do
      local it = run({ a = state }, SHEET)
      ending, it.place = way, place
      t.step(2)
      t.ok(not it.alive or not it.fsm, place)
    end
  end
end)

test("an exit that destroys the entity enters nothing", function(t)
  run({ a = { exit = function(self) self:destroy() end }, b = noisy("b") }).fsm:go("b")
  t.equal(heard(), "")
end)

test("a condition with nothing to wait for is an error, and not true", function(t)
  local it = run({ a = { transitions = {
    { to = "a", on = "timed", after = function(self) return self.misspelt end },
    { to = "a", on = "played", finished = true },
  } } })
  t.fails(function() it.fsm:send("timed") end, "'after' must give a number of seconds, got nil")
  t.fails(function() it.fsm:send("played") end, "no animation for 'finished' to wait for, in the state 'a'")
end)

test("machines run in the order of ids, and not in the tick that spawned them", function(t)
  local all = {}
  for i = 1, 3 do all[i] = run({ a = { update = function(self) note(self.id)() end } }) end
  all[1]:destroy()
  all[2]:after(0, function() run({}) end)
  t.step()
  t.equal(heard(), "2, 3")
  t.step()
  t.equal(heard(), "2, 3, 4")
  local late = world.spawn({})
  late:add("fsm", { machine = "machines/chosen.lua" })
  t.step()
  t.equal(late.fsm.state, "a")
end)

test("a restore brings back the state and its time", function(t)
  local it = run({ a = { transitions = { { to = "b", after = 0.5 } } }, b = {} })
  t.step(10)
  local before = t.snapshot()
  t.step(40)
  t.restore(before)
  t.equal({ it.fsm.state, it.fsm.previous }, { "a", "" })
  t.equal(t.step_until(function() return it.fsm:is("b") end), 20)
end)

test("a steady machine makes no garbage", function(t)
  local it = run({ a = {
    clip = function() return "cycle" end,
    update = function(self) self.busy = self.fsm:is("b") or self.fsm:send("hit") end,
    transitions = { { to = "b", when = function() end } },
  }, b = { transitions = { { to = "a", on = "hit" } } } }, SHEET)
  t.step(5)
  local before = collectgarbage("count")
  t.step(200)
  t.equal(collectgarbage("count"), before)
  t.equal(it.busy, false)
end)

test("wrong names at run time get suggestions, and change nothing", function(t)
  local it = run({ a = noisy("a"), jumping = { transitions = { { to = "a", on = "land" } } },
    odd = { clip = "cylce" }, loop = { enter = function(self) self.fsm:go("loop") end } }, SHEET)
  t.fails(function() it.fsm:go("jumpin") end, "machines/chosen.lua has no state 'jumpin' (did you mean 'jumping'?)")
  t.fails(function() it.fsm:is("a", "jumpin") end, "(did you mean 'jumping'?)")
  t.fails(function() it.fsm:send("lnad") end, "has no transition on 'lnad' (did you mean 'land'?)")
  t.fails(function() it.fsm:go() end, "argument 1 of go")
  t.fails(function() it.fsm.state = "jumping" end, "fsm.state can be given only when")
  t.equal({ it.fsm.state, heard() }, { "a", "enter a" })
  t.fails(function() it.fsm:go("odd") end, "no clip 'cylce' (did you mean 'cycle'?), for the state 'odd'")
  t.fails(function() it.fsm:go("loop") end, "stack overflow")
  t.fails(function() run({}, { fsm = { state = "od" } }) end, "(did you mean 'odd'?)")
  t.fails(function() run({}, { fsm = { state = "odd" } }) end, "has no animation to play 'cylce'")
  t.fails(function() world.spawn({ fsm = {} }) end, "an fsm needs a 'machine'")
  t.fails(function() world.spawn({ fsm = { machine = "machines/plain.lua" } }) end, "must return fsm.define")
end)

test("define finds what is wrong with a machine", function(t)
  local function with(state) return { initial = "idle", states = { idle = state } } end
  local function leading(transition) return with({ transitions = { transition } }) end
  for text, machine in pairs({
    ["a machine must be a table"] = 3,
    ["a machine needs 'states'"] = {},
    ["a machine has no key 'state' (did you mean 'states'?)"] = { state = {} },
    ["needs 'initial'"] = { states = { idle = {} } },
    ["no state 'idel' (did you mean 'idle'?), for 'initial'"] = { initial = "idel", states = { idle = {} } },
    ["each state needs a name"] = { states = { {} } },
    ["the state 'idle' must be a table"] = with(true),
    ["the state 'idle' has no key 'entr' (did you mean 'enter'?)"] = with({ entr = print }),
    ["'update' of the state 'idle' must be a function, got a string"] = with({ update = "walk" }),
    ["'transitions' of the state 'idle' must be a list"] = with({ transitions = { to = "idle" } }),
    ["transition 1 of the state 'idle' needs 'to'"] = leading({ after = 1 }),
    ["(did you mean 'idle'?), for 'to' of transition 1 of the state 'idle'"] = leading({ to = "Idle" }),
    ["must be at least 0 seconds"] = leading({ to = "idle", after = 0 / 0 }),
    ["with no metatable"] = setmetatable(with({}), {}),
  }) do
    t.fails(function() fsm.define(machine) end, text)
  end
end)
