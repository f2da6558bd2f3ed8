local function widget(name)
  return world.find(name).widget
end

local function start(t, focus)
  t.load("scenes/gallery.json")
  if focus then widget(focus).focused = true end
end

local function tap(t, ...)
  for _, control in ipairs({ ... }) do t.tap(control) end
end

local DEVICES = {
  keyboard = { up = "key:Up", down = "key:Down", left = "key:Left", right = "key:Right", accept = "key:Return" },
  pad = { up = "pad:dpup", down = "pad:dpdown", left = "pad:dpleft", right = "pad:dpright", accept = "pad:a" },
  stick = { up = "pad:lefty-", down = "pad:lefty+", left = "pad:leftx-", right = "pad:leftx+", accept = "pad:a" },
}

for device, keys in pairs(DEVICES) do
  test("the " .. device .. " works every control", function(t)
    start(t, "captain")
    local steps = "down right down left down accept down right down down accept"
    for step in steps:gmatch("%a+") do t.tap(keys[step], device == "stick" and 2 or 1) end
    widget("back").focused = true
    tap(t, keys.left, keys.accept)
    t.equal(game.state.diary, {
      "crew changed 7", "sea changed 3", "storms changed false", "port changed 3", "port changed 4", "port pressed 4",
      "sail pressed Set sail", -- Left skipped the disabled button, and went round.
    })
  end)
end

test("the mouse works every control", function(t)
  start(t)
  for _, name in ipairs({ "pirates", "load", "back", "port" }) do t.click(world.find(name)) end
  local x, y, width = ui.bounds(world.find("sea"))
  t.click(x + width - 6, y + 5)
  x, y, width = ui.bounds(world.find("crew"))
  t.click(x + 8, y + 5) -- On its words.
  t.move_mouse(x + width / 2, y + 5)
  t.press("mouse:left")
  t.step()
  t.move_mouse(1000, 0)
  t.step()
  t.equal(game.state.diary, {
    "pirates changed true", "back pressed Back", "port changed 3", "port pressed 3", "sea changed 2",
    "crew changed 2", "crew changed 12",
  })
end)

test("a click counts only if it begins and ends on the button, wherever that is drawn", function(t)
  start(t)
  local back = world.find("back")
  local x, y = ui.bounds(back)
  for _, path in ipairs({ { x + 2, 0 }, { 0, x + 2 } }) do
    t.move_mouse(path[1], y + 2)
    t.press("mouse:left")
    t.step()
    t.move_mouse(path[2], y + 2)
    t.release("mouse:left")
    t.step()
  end
  t.equal({ game.state.diary, ui.hovered() }, { {}, back })
  world.find("form").transform.scale_y = 0.5
  t.click(x + 2, y + 2)
  t.equal(game.state.diary, {})
  t.click(back)
  t.equal(game.state.diary, { "back pressed Back" })
end)

test("a mouse that lies still leaves the focus to the keys", function(t)
  start(t)
  t.click(world.find("storms"))
  t.tap("key:Down")
  t.step(5)
  t.equal({ ui.focused().name, ui.hovered().name }, { "pirates", "storms" })
end)

test("a held key repeats after a while, also while time stands still", function(t)
  start(t, "crew")
  game.time_scale = 0
  t.press("key:Right")
  t.step(24)
  t.equal(widget("crew").value, 7)
  t.step(5)
  t.equal(widget("crew").value, 9)
  t.step(100)
  t.equal({ widget("crew").value, #game.state.diary }, { 12, 6 })
end)

test("a slider's steps add up to round numbers", function(t)
  t.load({ entities = { { name = "s", widget = { type = "slider", step = 0.1 } } } })
  tap(t, "key:Right", "key:Right", "key:Right")
  t.equal(widget("s").value, 0.3)
end)

test("Tab goes through the controls in order, and back with Shift", function(t)
  start(t, "port")
  t.tap("key:Tab")
  t.equal(ui.focused().name, "back")
  t.press("key:Left Shift")
  tap(t, "key:Tab", "key:Tab")
  t.equal(ui.focused().name, "pirates")
end)

test("a text field edits whole characters at its caret", function(t)
  start(t, "captain")
  t.type("unheard")
  t.tap("key:Return")
  t.type("aé日x\b\n\xff z")
  tap(t, "key:Space", "key:Left", "key:Left", "key:Backspace", "key:Home", "key:Delete")
  t.type("É")
  t.tap("key:End")
  t.type("!")
  t.tap("key:Return")
  t.equal({ game.state.diary[#game.state.diary], widget("captain").editing }, { "captain pressed Éé z!", false })
end)

test("a text field stops at its length, and Escape undoes the edit without cancelling the menu", function(t)
  start(t)
  widget("captain").text = "old"
  t.click(world.find("captain"))
  t.type(("日"):rep(100))
  t.equal(widget("captain").text, "old" .. ("日"):rep(37))
  t.press("key:Escape")
  t.step()
  t.equal({ widget("captain").text, ui.cancelled() }, { "old", false })
  t.release("key:Escape")
  t.step()
  t.press("pad:b")
  t.step()
  t.ok(ui.cancelled())
end)

test("a click puts the caret, and one elsewhere keeps the text", function(t)
  start(t)
  widget("captain").text = "abcd"
  local x, y = ui.bounds(world.find("captain"))
  t.click(x + 5 + draw.measure("ab"), y + 5)
  t.type("-")
  t.click(0, 0)
  t.equal({ widget("captain").text, widget("captain").editing }, { "ab-cd", false })
end)

test("a pad spells a name", function(t)
  start(t, "captain")
  tap(t, "pad:a", "pad:dpup", "pad:dpup", "pad:dpright", "pad:dpright", "pad:x", "pad:dpright", "pad:dpup", "pad:dpup",
    "pad:dpdown", "pad:a")
  t.equal(game.state.diary[#game.state.diary], "captain pressed BAB")
end)

test("a modal widget keeps the player in, and then gives the focus back", function(t)
  start(t, "storms")
  local dialog = world.spawn({ widget = { type = "panel", modal = true, anchor_y = 0 }, children = {
    { name = "ok", widget = { type = "button", text = "OK", on_press = "pressed" } },
  } })
  t.click(world.find("back"))
  tap(t, "key:Down", "key:Return")
  dialog:destroy()
  t.step()
  t.equal({ game.state.diary, ui.focused().name }, { { "ok pressed OK" }, "storms" })
end)

test("what is not focusable is left to the mouse", function(t)
  start(t)
  widget("form").focusable = false
  t.tap("key:Space")
  t.click(world.find("back"))
  t.equal({ game.state.diary, ui.focused() }, { { "back pressed Back" } })
end)

test("a game's own actions replace the usual keys, but not while typing", function(t)
  start(t, "captain")
  input.bind("ui_down", { "key:S" })
  tap(t, "key:Down", "key:Return", "key:S")
  t.equal(ui.focused().name, "captain")
  tap(t, "key:Return", "key:S")
  t.equal(ui.focused().name, "crew")
end)

test("a listener may destroy the widgets", function(t)
  start(t)
  local form = world.find("form")
  form:on("pressed", function() form:destroy() end)
  t.tap("key:Return")
  t.equal({ world.count(), ui.focused() }, { 0 })
end)

test("a snapshot holds an edit that is under way", function(t)
  start(t)
  t.click(world.find("captain"))
  t.type("ac")
  t.tap("key:Left")
  t.snapshot()
  t.type("xyz")
  t.tap("key:Return")
  t.restore()
  t.type("b")
  t.equal(widget("captain").text, "abc")
end)

test("scripts can read typing and any control", function(t)
  t.type("hé")
  t.equal(input.typed(), "hé")
  t.press("pad:righty-", 2)
  t.step()
  t.equal({ input.typed(), input.any_pressed(), input.any_pressed(1) }, { "", "pad:righty-" })
  t.equal(ui.control_name("pad:righty-"), "R stick up")
  t.step()
  t.equal(input.any_pressed(), nil)
end)

test("a text field that becomes a label stops being typed in, and keeps its text", function(t)
  start(t, "captain")
  t.tap("key:Return")
  t.type("Ann")
  widget("captain").on_press, widget("captain").on_change = "", ""
  widget("captain").type = "label"
  t.equal({ widget("captain").editing, widget("captain").text }, { false, "Ann" })
end)

test("the interface's actions need no declaring, and are listed only if they have it", function(t)
  start(t, "captain")
  tap(t, "ui_accept", "ui_accept", "ui_down", "ui_right")
  t.equal(game.state.diary, { "captain pressed ", "crew changed 7" })
  for action, control in pairs({ ui_accept = "key:Space", ui_cancel = "pad:b", ui_left = "pad:leftx-" }) do
    t.press(control)
    t.step()
    t.equal({ input.pressed(action), input.pressed(action, 2) }, { true, false })
    t.release(control)
  end
  input.bind("ui_up", { "key:W" }, 2)
  t.equal({ input.bindings("ui_up", 2), input.bindings("ui_up", 1)[1] }, { { "key:W" }, "key:Up" })
  t.equal({ input.actions(), input.actions(2) }, { { "jump", "fire", "open_map" }, { "jump", "fire", "open_map" } })
  t.load({ actions = { ui_up = { "key:I" } } })
  t.equal({ input.bindings("ui_up", 2), input.bindings("ui_up", 1) }, { { "key:W" }, { "key:I" } })
  t.equal(input.actions(), { "jump", "fire", "open_map", "ui_up" })
  input.bind("ui_up", nil)
  t.load({})
  t.equal({ input.bindings("ui_up", 2), #input.actions() }, { { "key:Up", "pad:dpup", "pad:lefty-" }, 3 })
  t.fails(function() t.tap("ui_acept") end, "did you mean 'ui_accept'")
end)

test("a script can tell which presses the widgets took", function(t)
  local function took(control)
    t.press(control)
    t.step()
    local on_press = ui.took_input()
    t.release(control)
    t.step()
    return { on_press, ui.took_input() }
  end
  start(t, "back")
  t.equal({ took("key:Return"), took("pad:x"), took("key:Escape"), took("mouse:left") },
    { { true, false }, { false, false }, { false, false }, { false, false } })
  local x, y = ui.bounds(world.find("back"))
  t.move_mouse(x + 2, y + 2)
  t.equal({ took("mouse:left"), took("key:Up") }, { { true, true }, { true, false } })
  widget("crew").focused = true
  t.equal(took("key:Return"), { false, false }, "a slider has no use for it")
  t.click(world.find("captain"))
  t.equal({ took("key:X"), took("key:Return") }, { { true, true }, { true, false } })
  widget("back").focused = true
  world.find("form"):on("pressed", function() world.find("form"):destroy() end)
  t.equal({ took("key:Return"), took("key:Return") }, { { true, false }, { false, false } })
end)

test("a mouse that is found lying on a control leaves the focus alone until it moves", function(t)
  start(t, "captain")
  local x, y = ui.bounds(world.find("back"))
  t.move_mouse(-40, 0) -- The corner of a window that is wider than the view.
  t.step()
  t.move_mouse(x + 2, y + 2)
  t.step(3)
  t.equal({ ui.focused().name, ui.hovered().name }, { "captain", "back" })
  t.move_mouse(x + 3, y + 2)
  t.step()
  t.equal(ui.focused().name, "back")
end)

test("a click and Return in one tick press a button once", function(t)
  t.load({ entities = { { name = "go", widget = { type = "button", text = "Go", on_press = "go" } } } })
  local button, presses = world.find("go"), 0
  button:on("go", function() presses = presses + 1 end)
  t.step()
  local x, y = ui.bounds(button)
  t.move_mouse(x + 2, y + 2)
  t.press("mouse:left")
  t.step()
  t.release("mouse:left")
  t.tap("key:Return")
  t.equal(presses, 1)
end)
