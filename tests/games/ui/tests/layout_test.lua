local function box(name)
  return { ui.bounds(world.find(name)) }
end

local function node(name, widget, children)
  return { name = name, widget = widget, children = children }
end

local function buttons(count)
  local list = {}
  for index = 1, count do
    list[index] = node("b" .. index, { type = "button", text = "Item " .. index })
  end
  return list
end

test("anchors place a root in the view, and a child in a free parent", function(t)
  t.load({ entities = {
    node("corner", { width = 40, height = 20, anchor_x = 1, anchor_y = 1, offset_x = -4, offset_y = -2 }),
    node("bar", { type = "panel", layout = "free", fill_x = true, height = 40, anchor_y = 0 }, {
      node("middle", { width = 20, height = 10 }),
      node("left", { width = 20, fill_y = true, anchor_x = 0 }),
    }),
  } })
  t.equal(box("corner"), { 276, 158, 40, 20 })
  t.equal(box("bar"), { 0, 0, 320, 40 })
  t.equal(box("middle"), { 150, 15, 20, 10 })
  t.equal(box("left"), { 6, 6, 20, 28 })
end)

test("a row shares what it has to spare, and a hidden child takes no room", function(t)
  t.load({ entities = { node("row", { layout = "row", width = 105, anchor_x = 0, anchor_y = 0 }, {
    node("a", { width = 20, height = 30 }), node("b", { fill_x = true }), node("c", { fill_x = true, height = 10 }),
  }) } })
  t.equal({ box("b"), box("c") }, { { 22, 0, 41, 30 }, { 65, 10, 40, 10 } })
  world.find("b").widget.visible = false
  t.equal(box("c"), { 22, 10, 83, 10 })
end)

test("a label wraps to its column, which grows to hold it", function(t)
  local words = "The quick brown fox jumps over the lazy dog"
  local label = node("label", { type = "label", text = words })
  t.load({ entities = { node("panel", { type = "panel", width = 72 }, { label }) } })
  local _, height = draw.measure(words, { wrap = 60 })
  t.ok(height > 30)
  t.equal({ box("label")[4], box("panel")[4] }, { height, height + 12 })
end)

test("a column scrolls to the focus, and by the wheel and its bar", function(t)
  t.load({ entities = { node("column", { max_height = 46, anchor_y = 0 }, buttons(10)) } })
  t.fails(function() t.click(world.find("b4")) end, "scrolled out of sight")
  for _ = 1, 3 do t.tap("key:Down") end
  t.equal({ ui.focused().name, box("b2")[2] }, { "b4", 0 })
  t.move_mouse(160, 5)
  t.tap("mouse:wheel_down")
  t.equal(box("b3")[2], 0)
  local column = box("column")
  t.click(column[1] + column[3] - 1, 45)
  t.equal(box("b8")[2], 0)
  t.tap("mouse:wheel_down")
  t.equal(box("b8")[2], 0)
end)

test("the focus passes through all of a scrolling column before it leaves", function(t)
  t.load({ entities = { node("panel", { type = "panel", height = 80 }, {
    node("column", { fill_y = true }, buttons(6)), node("last", { type = "button" }),
  }) } })
  local seen = {}
  for index = 1, 9 do
    t.tap(index <= 7 and "key:Down" or "key:Up")
    seen[index] = ui.focused().name
  end
  t.equal(seen, { "b2", "b3", "b4", "b5", "b6", "last", "b1", "last", "b6" })
end)

test("the gallery, as it starts and while it is typed in", function(t)
  t.load("scenes/gallery.json")
  t.screenshot("gallery")
  t.click(world.find("captain"))
  t.type("Bartolomeu Dias de Novais, the elder")
  t.screenshot("typing")
end)

test("skins keep their corners, and other children share a widget's look", function(t)
  t.load("scenes/skins.json")
  t.step()
  t.screenshot("skins")
end)

test("a slider's value is brought within its range", function(t)
  local low = world.spawn({ widget = { type = "slider", min = 2, max = 12 } }).widget
  local high = world.spawn({ widget = { type = "slider", value = 50 } }).widget
  t.step()
  t.equal({ low.value, high.value }, { 2, 1 })
end)

test("faults name the field", function(t)
  t.fails(function() world.spawn({ widget = { type = "toggle", on_press = "a" } }) end, "(did you mean on_change?)")
  t.fails(function() world.spawn({ widget = { type = "button", on_change = "a" } }) end, "(did you mean on_press?)")
  t.fails(function() world.spawn({ widget = { on_press = "a" } }) end, "a group never emits on_press")
  t.fails(function() ui.options({ labels = { jmup = "Jump" } }) end, "labels.jmup is no action, bus or word")
  t.fails(function() world.spawn({ widget = { type = "buton" } }) end, "did you mean 'button'")
  t.fails(function() world.spawn({ widget = { items = { "a", {} } } }) end, "each of widget.items")
  t.fails(function() world.spawn({ widget = { min = 2 } }) end, "above widget.max")
  t.fails(function() world.spawn({ widget = {} }).widget.width = 0 / 0 end, "widget.width")
  t.fails(function() ui.bounds(world.spawn({ name = "rock" })) end, "has no widget")
  t.fails(function() draw.measure("a", { font = "game.json" }) end, "not a TrueType")
  t.fails(function() t.type(("a"):rep(2000)) end, "limit")
end)

test("any tree under any input keeps the focus on a control that can be used", function(t)
  local types = { "group", "panel", "label", "button", "toggle", "slider", "list", "text_field", "image" }
  local controls = { "key:Up", "key:Down", "key:Left", "key:Right", "key:Tab", "key:Return", "key:Escape", "key:Delete",
    "key:Home", "key:Backspace", "pad:dpup", "pad:dpright", "pad:x", "mouse:left", "mouse:wheel_down" }
  local function any(list) return list[math.random(#list)] end
  local function size() return any({ 0, 0, 0, 0.1, 30, 90, 1e6 }) end
  local function grow(depth)
    local children = {}
    for index = 1, depth < 3 and math.random(0, 4) or 0 do children[index] = grow(depth + 1) end
    local theme = math.random(9) == 1 and { scale = any({ 1e-9, 1.5, 64 }) } or nil
    return { children = children, ui_theme = theme, widget = {
      type = any(types), layout = any({ "column", "column", "row", "free", "grid" }), columns = math.random(3),
      text = any({ "", "é\xff\xe6 a\nb" }), visible_characters = math.random(-1, 7),
      image = math.random(2) == 1 and "assets/panel.png" or nil,
      width = size(), height = size(), max_height = size(), fill_x = math.random(4) == 1, fill_y = math.random(4) == 1,
      items = any({ {}, { "a", "b", "c" } }), visible_rows = math.random(3), selected = math.random(0, 5),
      max = math.random(0, 1),
    } }
  end
  local focused_ticks = 0
  for _ = 1, 30 do
    t.load({ entities = { grow(0), grow(0) } })
    local all = {}
    for entity in world.each("widget") do all[#all + 1] = entity end
    for _ = 1, 80 do
      local victim, switch = any(all), any({ "visible", "enabled", "focused", "modal" })
      if victim.alive and math.random(4) == 1 then victim.widget[switch] = not victim.widget[switch] end
      if math.random(60) == 1 then victim:destroy() end
      t.move_mouse(math.random(100, 220), math.random(50, 130))
      any({ t.press, t.release, t.release })(any(controls))
      t.type(any({ "", "ü", "\b" }))
      local above = ui.focused()
      focused_ticks = focused_ticks + (above and 1 or 0)
      while above do
        t.ok(above.widget.visible and above.widget.enabled)
        above = above.parent
      end
    end
    t.draw_calls()
  end
  t.ok(focused_ticks > 800)
end)
