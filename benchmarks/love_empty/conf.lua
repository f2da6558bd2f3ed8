-- LÖVE's own would show the error in its window, and wait.
function love.errorhandler(message)
  io.stderr:write("LÖVE: ", tostring(message), "\n")
  os.exit(1)
end
