-- The sprite benchmark in LÖVE. It prints the median CPU time of a frame on this thread, in ms, by
-- whichever of LÖVE's two ways to draw is the faster.
local now_ms = require("clock")

local function median_ms(draw_frame)
  local samples = {}
  for frame = 1, 41 do
    local start = now_ms()
    love.graphics.setScissor(0, 0, 1, 1)
    love.graphics.clear()
    draw_frame()
    love.graphics.present()
    samples[frame] = now_ms() - start
  end
  table.sort(samples)
  return samples[21]
end

function love.run()
  local file = assert(io.open(os.getenv("BENCHMARKS") .. "/game/dot.png", "rb"))
  local image = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), "dot.png"))
  local batch = love.graphics.newSpriteBatch(image, 50000, "stream")
  local sprites = {}
  for i = 1, 50000 do
    sprites[i] = { x = i * 0.7548776662 % 1 * 1280 - 8, y = i * 0.5698402910 % 1 * 720 - 8 }
  end
  local one_by_one = median_ms(function()
    for _, sprite in ipairs(sprites) do love.graphics.draw(image, sprite.x, sprite.y) end
  end)
  local batched = median_ms(function()
    batch:clear()
    for _, sprite in ipairs(sprites) do batch:add(sprite.x, sprite.y) end
    love.graphics.draw(batch)
  end)
  print(math.min(one_by_one, batched))
  return function() return 0 end
end
