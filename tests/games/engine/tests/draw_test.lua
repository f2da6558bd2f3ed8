local build = require("lib.build")

test("every kind of drawing looks as it did", function(t)
  t.load({ background = "#203040", entities = {
    build.spy({ transform = { x = 2, y = 2 } }, { draw = function()
      draw.rect(0, 0, 10, 8, "#f80")
      draw.rect(12, 0, 10, 8, { fill = false })
      draw.circle(30, 5, 5, "#0f8")
      draw.circle(42, 5, 5, { fill = false, color = "#8cf" })
      draw.line(50, 0, 60, 9, "#ff0")
      draw.polygon({ 0, 12, 14, 12, 14, 24, 7, 16, 0, 24 }, "#c6f")
      draw.path({ 18, 22, 24, 13, 30, 22 }, { line_width = 2 })
      draw.image("assets/strip.png", 42, 16, { rotation = "90deg" })
      draw.rect(36, 14, 24, 4, { color = "#808080", blend = "add" })
      draw.text("Fig 1", 30, 28, { align = "center", outline = "#000" })
    end }),
  } })
  t.step()
  t.screenshot("shapes")
  t.equal(t.draw_calls(), 1)
end)

test("a text has the size that measuring gives, and follows its fields", function(t)
  t.load({})
  local text = world.spawn({ text = { text = "two\nlines" } }).text
  local width, height = draw.measure("two\nlines")
  t.equal({ text.width, text.height, height }, { width, height, 21 })
  text.scale = 2
  t.equal({ text.width, text.height }, { 2 * width, 2 * height })
  text.text = ""
  t.equal({ text.width, text.height }, { 0, 0 })
end)

test("pairs draw as flat points do, and a scale as a size does", function(t)
  local function show(points, picture)
    t.load({ entities = { build.spy({}, { draw = function()
      draw.polygon(points, "#c6f")
      draw.path(points, "#ff0")
      draw.image("assets/strip.png", 40, 20, picture)
      draw.image("assets/strip.png", 40, 4, { scale = 0 })
    end }) } })
    t.step()
    t.screenshot("points_and_scale")
  end
  show({ 2, 2, 18, 4, 8, 20 }, { width = 36, height = 12 })
  show({ { 2, 2 }, { 18, 4 }, { 8, 20 } }, { scale = 3 })
  show({ 2, 2, 18, 4, 8, 20 }, { width = 18, height = 6, scale = 2 })
end)

test("a wrong style or point says what is wanted", function(t)
  t.load({ entities = { build.spy({}, { draw = function()
    t.fails(function() draw.rect(0, 0, 5, 5, { 1, 0, 0 }) end,
      'argument 5 of rect (style) must be a colour string such as "#ff0000" or a style table, got a list of 3')
    t.fails(function() draw.path({ { 0, 0 }, { 1 } }) end, "a point must be { x, y }, got a list of 1")
    game.state.drew = true
  end }) } })
  t.step()
  t.ok(game.state.drew)
end)

test("the built-in font has the four suits", function(t)
  -- The box that stands for a missing character is 5 wide.
  for _, suit in ipairs({ "♠", "♣", "♥", "♦" }) do t.equal((draw.measure(suit)), 7) end
end)
