local function open(t, options)
  t.load({})
  ui.options(options)
  t.step()
end

local function click(t, ...)
  for _, name in ipairs({ ... }) do t.click(world.find(name)) end
end

test("volumes, latency and full screen change at once, and are saved on leaving", function(t)
  open(t, { latency = true })
  for _, key in ipairs({ "Down", "Left", "Down", "Left", "Left", "Down", "Right", "Down", "Return" }) do
    t.tap("key:" .. key)
  end
  t.equal({ audio.volume(), audio.bus_volume("music"), audio.bus_volume("effects") }, { 1, 0.95, 0.9 })
  t.equal({ audio.latency(), view.fullscreen() }, { 0.005, true })
  t.tap("pad:b")
  t.equal(world.count(), 0)
  t.equal(save.read("ui.options"),
    { buses = { music = 0.95, effects = 0.9 }, latency = 0.005, fullscreen = true, bindings = {} })
end)

test("a menu in which nothing was changed saves nothing", function(t)
  open(t)
  click(t, "controls", "back", "back")
  t.step()
  t.equal({ world.count(), save.list() }, { 0, {} })
end)

test("a new control replaces the first of its device, and an action that had it gets that one", function(t)
  open(t)
  click(t, "controls", "jump keyboard")
  t.tap("pad:y")
  t.tap("key:X")
  t.equal({ input.bindings("jump"), input.bindings("fire") },
    { { "key:X", "key:Z", "pad:a" }, { "key:Space", "pad:x" } })
  t.equal({ ui.focused().name, ui.focused().widget.text }, { "jump keyboard", "X" })
  t.tap("key:Return")
  t.tap("key:Z")
  t.equal(input.bindings("jump"), { "key:Z", "key:X", "pad:a" })
  click(t, "open_map pad")
  t.tap("pad:b")
  click(t, "fire keyboard")
  t.tap("mouse:left")
  t.equal({ input.bindings("open_map"), input.bindings("fire")[1] }, { { "key:M", "pad:b" }, "mouse:left" })
  t.equal(world.find("prompt"), nil)
  click(t, "reset", "back", "back")
  t.step()
  t.equal({ input.bindings("jump")[1], save.read("ui.options").bindings[0] }, { "key:Space", {} })
end)

test("Escape, or waiting, leaves a control as it was", function(t)
  open(t)
  click(t, "controls", "jump keyboard")
  t.tap("key:Escape")
  click(t, "jump pad")
  t.near(t.step_until(function() return not world.find("prompt") end), 300, 1)
  t.equal({ input.bindings("jump"), ui.focused().name }, { { "key:Space", "key:Z", "pad:a" }, "jump pad" })
end)

test("saved choices apply before the first scene, less those that no longer make sense", function(t)
  save.write("ui.options", {
    volume = "loud", latency = 0.05, buses = { music = 0.25, gone = 0 },
    bindings = { [0] = { jump = { "key:Q" }, fire = { "key:Nothing" }, gone = { "key:G" } }, [99] = 5 },
  })
  t.load({})
  t.equal({ audio.volume(), audio.bus_volume("music"), audio.latency() }, { 1, 0.25, 0.05 })
  t.equal({ input.bindings("jump"), input.bindings("fire")[1] }, { { "key:Q" }, "key:X" })
  t.equal(input.actions(), { "jump", "fire", "open_map" })
end)

test("a game chooses the rows, their words and their colours", function(t)
  open(t, { actions = { "fire" }, buses = { "music" }, labels = { music = "Musik" },
    theme = { accent_color = "#f0f" } })
  t.equal({ world.find("music").widget.text, world.find("effects") }, { "Musik 100%" })
  t.equal(world.find("options").ui_theme.accent_color, "#ff00ff")
  click(t, "controls")
  t.ok(world.find("fire pad") and not world.find("jump pad"))
end)

test("a wrong option is reported at the call", function(t)
  t.fails(function() ui.options({ them = {} }) end, "did you mean 'theme'")
  t.fails(function() ui.options({ actions = { "jmup" } }) end, "menu: there is no action 'jmup' (did you mean 'jump'?)")
  t.fails(function() ui.options({ buses = { "musik" } }) end, "did you mean 'music'")
  t.fails(function() ui.options({ theme = { acent_color = "#fff" } }) end, "did you mean 'accent_color'")
  t.fails(function() ui.options({ background = "red" }) end, "background must be a colour")
  t.fails(function() ui.options({ latency = 1 }) end, "latency must be a boolean")
end)

test("a built-in action that is asked for can be rebound", function(t)
  open(t, { actions = { "ui_accept" } })
  click(t, "controls", "ui_accept keyboard")
  t.tap("key:K")
  t.equal(input.bindings("ui_accept")[1], "key:K")
end)

test("the saved bindings of a built-in action come back", function(t)
  save.write("ui.options", { bindings = { [0] = { ui_accept = { "key:K" }, ui_gone = { "key:G" } } } })
  t.load({})
  t.equal({ input.bindings("ui_accept"), input.actions() }, { { "key:K" }, { "jump", "fire", "open_map" } })
end)
