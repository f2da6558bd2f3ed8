test("the snake eats, grows and crashes, and its score is the next game's best", function(t)
  t.load("scenes/play.json")
  local snake, score = world.find("snake"), world.find("score")
  t.tap("right")
  t.step_until(function() return score.points == 1 end)
  t.equal(#snake.cells, 4)

  t.step_until(function() return world.find("banner") end)
  t.equal(game.state.verdict, "Game over")

  t.tap("restart")
  t.equal(world.find("score").points, 0)
  t.equal(world.find("score").best, 1)
end)
