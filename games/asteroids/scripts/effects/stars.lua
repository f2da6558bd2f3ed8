-- Scatters the stars, as sprites that cost no script time afterwards.

---@class Stars: Entity
local Stars = { count = 240, colors = { "#ffffff", "#a9c4ff", "#a9c4ff", "#ffdcb8" } }

function Stars:start()
  -- A generator of its own keeps the sky the same from one scene to the next.
  local state = 7
  local function random()
    state = state * 48271 % 2147483647
    return state / 2147483647
  end
  local width, height = view.size()
  for i = 1, self.count do
    local nearness = random() ^ 3
    local size = 3.5 + nearness * 3.5
    local star = world.spawn({
      transform = { x = random() * width, y = random() * height },
      sprite = {
        image = "assets/images/dot.png", width = size, height = size, blend = "add", z = -9,
        color = self.colors[i % #self.colors + 1], alpha = 0.35 + nearness * 0.55,
      },
    })
    if i % 3 == 0 then
      star:tween(star.sprite, { alpha = 0.15 }, 0.8 + random() * 2, { ease = "in_out_sine", yoyo = true, loop = true })
    end
  end
end

return Stars
