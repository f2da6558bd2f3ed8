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
