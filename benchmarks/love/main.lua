-- love . WORKLOAD [VARIANT]
-- Each line of input names a function of the workload, or one of those below, and is answered with a number.
local now_ms = require("clock")

local work = require(arg[2])

function work.load()
  work.create(arg[3])
end

-- The median CPU time of that many calls, in ms.
---@param name string
---@param count string
---@return number
function work.time(name, count)
  local samples = {}
  for i = 1, tonumber(count) do
    local start = now_ms()
    work[name]()
    samples[i] = now_ms() - start
  end
  table.sort(samples)
  return samples[math.ceil(#samples / 2)]
end

---@param draw function
local function present(draw)
  love.graphics.clear(0, 0, 0)
  draw()
  love.graphics.present()
end

-- A workload draws in both of LÖVE's ways.
for _, way in ipairs({ "batched", "singly" }) do
  work["submit_" .. way] = function()
    love.graphics.setScissor(0, 0, 1, 1)
    present(work["draw_" .. way])
    love.graphics.setScissor()
  end
end

-- LÖVE's usual loop, less its sleep, with a line in each frame.
---@param frames string
function work.play(frames)
  for _ = 1, tonumber(frames) do
    love.event.pump()
    print("frame")
    work.update()
    present(work.draw_batched)
  end
end

---@param path string
function work.save_picture(path)
  love.graphics.captureScreenshot(function(picture)
    local file = assert(io.open(path, "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
  end)
  present(work.draw_batched)
end

function love.run()
  print(("LÖVE %d.%d"):format(love.getVersion()))
  for line in io.lines() do
    local words = {}
    for word in line:gmatch("%S+") do words[#words + 1] = word end
    print(("%.17g"):format(work[words[1]](unpack(words, 2)) or 0))
  end
  return function() return 0 end
end
