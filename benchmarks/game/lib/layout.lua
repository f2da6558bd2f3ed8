-- Where the crowds start. The engine and LÖVE both read this, so it keeps to what their Luas share.
local layout = { ARENA_WIDTH = 5120, ARENA_HEIGHT = 2880 }

-- Each sprite heads for another point in the view, and so stays in it for this long.
local SECONDS_IN_VIEW = 20

---@param i integer
---@param turned boolean Whether it spins, and has a tint.
---@return { x: number, y: number, vx: number, vy: number, angle: number, spin: number, tint: integer[]? }
function layout.sprite(i, turned)
  local x, y = i * 0.7548776662 % 1 * 1280, i * 0.5698402910 % 1 * 720
  return {
    x = x,
    y = y,
    vx = (i * 0.4142135624 % 1 * 1280 - x) / SECONDS_IN_VIEW,
    vy = (i * 0.7320508076 % 1 * 720 - y) / SECONDS_IN_VIEW,
    angle = turned and i * 2.399963 % 6 or 0,
    spin = turned and i % 4 - 1.5 or 0,
    tint = turned and { 64 + i * 37 % 192, 64 + i * 59 % 192, 64 + i * 83 % 192 } or nil,
  }
end

-- There is room for 10,000.
---@param i integer
---@return { x: number, y: number, vx: number, vy: number, time: number, scripted: boolean }
function layout.spinner(i)
  local speed, angle = 64 + i * 0.7548776662 % 1 * 96, i * 2.399963
  return {
    x = ((i - 1) % 125 + 0.5) * layout.ARENA_WIDTH / 125,
    y = (math.floor((i - 1) / 125) + 0.5) * layout.ARENA_HEIGHT / 80,
    vx = speed * math.cos(angle),
    vy = speed * math.sin(angle),
    time = i * 0.5698402910 % 1 * 0.4,
    scripted = i % 10 == 0,
  }
end

return layout
