io.stdout:setvbuf("line")

function love.conf(config)
  config.window.width, config.window.height, config.window.vsync = 1280, 720, 0
  config.modules.audio, config.modules.sound = false, false
end

-- LÖVE's own would show the error in its window, and wait.
function love.errorhandler(message)
  io.stderr:write("LÖVE: ", tostring(message), "\n")
  os.exit(1)
end
