-- Plays a tune, and draws its beat events over the wave that an earlier run wrote to the file "heard".

local Chart = { marks = {} }

local WIDTH, SECONDS, HEADER, RATE = 640, 4, 44, 44100

function Chart:start()
  audio.music("drums.ogg", { tempo = 120, layers = { bass = "bass.ogg" } })
  self:on("beat", function(beat, late) self.marks[beat + 1] = (game.time - late) / SECONDS * WIDTH end)
  self:on("bar", function(bar) audio.layer("bass", bar, 0.5) end)
end

function Chart:draw()
  if game.tick < SECONDS * game.tick_rate or not data.exists("heard") then return end
  local wave, frames = data.text("heard"), SECONDS * RATE / WIDTH
  for x = 0, WIDTH - 1 do
    local peak = 0
    for frame = math.floor(x * frames), math.floor((x + 1) * frames) - 1 do
      peak = math.max(peak, math.abs((string.unpack("<i2", wave, HEADER + 4 * frame + 1))))
    end
    draw.rect(x, 90 - peak / 300, 1, peak / 150 + 1, "#3cc8e6")
  end
  for i, x in ipairs(self.marks) do
    local starts_bar = i % 4 == 1
    draw.rect(x, starts_bar and 4 or 16, 1, 150, "#ff4f9a")
    draw.text("beat " .. i - 1, x + 4, 16, "#ffffff")
    if starts_bar then draw.text("bar " .. i // 4, x + 4, 4, "#ff4f9a") end
  end
end

return Chart
