local PICTURE = "assets/panel.png" -- 12 by 12.

local function box(name)
  return { ui.bounds(world.find(name)) }
end

-- A grid of three columns with buttons named from 1, above a wide one.
local function load_grid(t, count, fields, theme)
  local slots = {}
  for index = 1, count do
    slots[index] = { name = tostring(index), widget = { type = "button", image = PICTURE } }
  end
  fields.layout, fields.columns = "grid", 3
  t.load({ entities = { { widget = { anchor_x = 0, anchor_y = 0 }, ui_theme = theme, children = {
    { name = "grid", widget = fields, children = slots },
    { name = "ok", widget = { type = "button", text = "OK" } },
  } } } })
end

local function walk(t, steps)
  local names = {}
  for step in steps:gmatch("%a+") do
    t.tap("ui_" .. step)
    names[#names + 1] = ui.focused().name
  end
  return table.concat(names, " ")
end

test("a grid has equal cells, which share its width, and a hidden child takes none", function(t)
  load_grid(t, 7, {})
  t.equal({ box("grid"), box("3"), box("7") }, { { 0, 0, 52, 52 }, { 36, 0, 16, 16 }, { 0, 36, 16, 16 } })
  world.find("2").widget.visible = false
  world.find("grid").widget.width = 94
  world.find("1").widget.height = 20
  t.equal({ box("grid"), box("3"), box("7") }, { { 0, 0, 94, 42 }, { 32, 0, 30, 20 }, { 64, 22, 30, 20 } })
end)

test("directions go along a grid's rows and columns, and through its short last row", function(t)
  for _, gap in ipairs({ 2, 0 }) do
    load_grid(t, 7, {}, { gap = gap })
    t.equal(walk(t, "right down right right left up down down down up up"), "2 5 6 4 6 3 6 7 ok 7 4")
  end
end)

test("a grid scrolls by rows to the focus, and by the wheel", function(t)
  load_grid(t, 12, { max_height = 34 })
  t.equal(walk(t, "down down left right"), "4 7 9 7")
  t.equal({ box("4")[2], box("7")[2] }, { 0, 18 })
  t.fails(function() t.click(world.find("1")) end, "out of sight")
  t.move_mouse(4, 4)
  t.tap("mouse:wheel_down")
  t.tap("mouse:wheel_down")
  t.equal(box("10")[2], 18)
end)

test("an image has the size of its source, and keeps its shape", function(t)
  local function size(widget, theme)
    widget.image = PICTURE
    return { select(3, ui.bounds(world.spawn({ widget = widget, ui_theme = theme }))) }
  end
  t.equal(size({ type = "image" }), { 12, 12 })
  t.equal(size({ type = "image", source = { 0, 0, 12, 6 } }, { scale = 2 }), { 24, 12 })
  t.equal(size({ type = "image", source = { 0, 0, 12, 6 }, width = 48 }), { 48, 24 })
  t.step()
  t.equal(ui.focused(), nil)
  t.equal(size({ type = "button", text = "Key" }), { 5 + 12 + 3 + draw.measure("Key") + 5, 16 })
end)

test("an inventory", function(t)
  t.load("scenes/inventory.json")
  t.tap("ui_down")
  t.screenshot("inventory")
end)

test("a label or a text that is partly revealed keeps the layout of the whole", function(t)
  local function show(words, count)
    t.load({ entities = {
      { name = "label", text = { text = words, visible_characters = count, wrap = 40, outline = "#00f" },
        widget = { type = "label", text = words, visible_characters = count, width = 40 } },
    } })
    world.find("label").text.origin_y = -1
    t.step()
    t.screenshot("revealed")
  end
  show("héllo\nw", -1)
  local whole = box("label")
  show("héllo world", 7)
  t.equal(box("label"), whole)
  local label = world.find("label")
  label:tween(label.widget, { visible_characters = 11 }, 1)
  t.step(30)
  t.near(label.widget.visible_characters, 9, 0.1)
end)
