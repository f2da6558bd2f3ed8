local grid = require("lib.grid")

---@return Snake snake, Apple apple, Score score
local function begin(t)
  t.load("scenes/play.json")
  return world.find("snake"), world.find("apple"), world.find("score")
end

---Runs until the snake has moved that many cells, or has stopped.
---@param snake Snake
---@param count integer
local function move(t, snake, count)
  for _ = 1, count do
    local head = snake.cells[1]
    t.step_until(function() return snake.cells[1] ~= head or snake.state == "stopped" end)
  end
end

---@param snake Snake
---@param length integer
local function stretch(snake, length)
  for x = 6 - #snake.cells, 7 - length, -1 do
    table.insert(snake.cells, { x = x, y = 6 })
  end
end

test("the snake waits for a key, and then moves six cells a second", function(t)
  local snake = begin(t)
  t.step(60)
  t.equal(snake.cells[1], { x = 6, y = 6 })
  t.tap("right")
  t.step(60)
  t.equal(snake.cells, { { x = 13, y = 6 }, { x = 12, y = 6 }, { x = 11, y = 6 } })
end)

test("it cannot turn straight back", function(t)
  local snake = begin(t)
  t.tap("left")
  t.tap("left")
  move(t, snake, 1)
  t.equal(snake.cells[1], { x = 8, y = 6 })
end)

test("two quick turns take a cell each, and a third is dropped", function(t)
  local snake = begin(t)
  t.tap("right")
  t.tap("up")
  t.tap("left")
  t.tap("down")
  move(t, snake, 3)
  t.equal(snake.cells, { { x = 5, y = 5 }, { x = 6, y = 5 }, { x = 7, y = 5 } })
end)

test("an apple adds a cell, a point and some speed, and moves away", function(t)
  local snake, apple, score = begin(t)
  t.tap("right")
  move(t, snake, 9)
  t.equal({ #snake.cells, score.points }, { 4, 1 })
  t.near(snake.speed, 6.2)
  t.equal(snake:index_of(apple.cell), nil)
end)

for wall, case in pairs({
  top = { keys = { "up" }, last = { x = 6, y = 0 } },
  bottom = { keys = { "down" }, last = { x = 6, y = 11 } },
  left = { keys = { "up", "left" }, last = { x = 0, y = 5 } },
  right = { keys = { "up", "right" }, last = { x = 23, y = 5 } },
}) do
  test("the " .. wall .. " wall ends the game", function(t)
    local snake = begin(t)
    for _, key in ipairs(case.keys) do t.tap(key) end
    t.step_until(function() return world.find("banner") end)
    t.equal(snake.cells[1], case.last)
  end)
end

for length, state in pairs({ [4] = "moving", [5] = "stopped" }) do
  test(("after a tight circle, a snake of %d cells is %s"):format(length, state), function(t)
    local snake = begin(t)
    stretch(snake, length)
    t.tap("up")
    t.tap("left")
    t.tap("down")
    move(t, snake, 2)
    t.equal(snake.state, state)
  end)
end

test("keys do not revive a crashed snake", function(t)
  local snake = begin(t)
  t.tap("up")
  t.step_until(function() return snake.state == "stopped" end)
  t.tap("left")
  t.step(20)
  t.equal(snake.cells[1], { x = 6, y = 0 })
end)

test("a lower score leaves the best alone", function(t)
  save.write("score", { best = 9 })
  local _, _, score = begin(t)
  t.tap("right")
  t.step_until(function() return world.find("banner") end)
  t.equal({ score.points, score.best, save.read("score").best }, { 1, 9, 9 })
end)

test("filling the board wins, and the speed has a limit", function(t)
  local snake, apple = begin(t)
  -- To and fro along the rows from the top left, whose corner is left for the apple.
  snake.cells = {}
  for index = 1, grid.columns * grid.rows - 1 do
    local x, y = index % grid.columns, index // grid.columns
    snake.cells[index] = { x = y % 2 == 0 and x or grid.columns - 1 - x, y = y }
  end
  snake.heading, snake.speed = { x = -1, y = 0 }, 13.9
  apple:place({ x = 0, y = 0 })
  t.tap("left")
  t.step_until(function() return world.find("banner") end)
  t.equal(game.state.verdict, "You win!")
  t.equal({ #snake.cells, snake.speed }, { grid.columns * grid.rows, 14 })
  t.equal(save.read("score").best, 1)
end)
