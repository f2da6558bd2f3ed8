-- An empty game, with every default. It prints a line once its first frame is shown, and quits.
function love.run()
  love.event.pump()
  love.graphics.clear()
  love.graphics.present()
  print("frame")
  io.stdout:flush()
  return function() return 0 end
end
