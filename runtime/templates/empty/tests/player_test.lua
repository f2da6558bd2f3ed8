-- `engine-run test` plays each of these in a fresh game, with no window.
test("the player moves while a key is held", function(t)
  t.load("scenes/main.json")
  local player = world.find("player") --[[@as Player]]
  local x = player.transform.x
  t.press("right")
  t.step(game.tick_rate)
  t.near(player.transform.x, x + player.speed)
end)
