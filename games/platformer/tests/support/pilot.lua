-- Plays the game as a person would: it looks at the world, and does nothing but hold and let go of
-- actions. Places are columns and rows of the map.
local Pilot = {}
Pilot.__index = Pilot

local TILE = 16
local PATIENCE = 1200 -- Ticks for any one move.
local GROUND = { layers = { "default" }, triggers = true }
local WALLS = { layers = { "default" } }

local function center(cell) return (cell + 0.5) * TILE end
local function side(x) return x < 0 and -1 or 1 end

function Pilot.new(t)
  return setmetatable({ t = t, hero = world.find("hero"), most_draw_calls = 0 }, Pilot)
end

function Pilot:x() return self.hero.transform.x end
function Pilot:y() return self.hero.transform.y end
function Pilot:grounded() return self.hero.character.on_floor end

function Pilot:where()
  return ("column %.1f, row %.1f"):format(self:x() / TILE - 0.5, self:y() / TILE - 0.5)
end

-- Runs one tick with exactly these actions held.
function Pilot:tick(held)
  for _, action in ipairs({ "left", "right", "up", "down", "jump", "shoot" }) do
    if held[action] then self.t.press(action) else self.t.release(action) end
  end
  self.t.step()
  self.most_draw_calls = math.max(self.most_draw_calls, self.t.draw_calls())
  self.t.ok(self.hero.fsm.state ~= "dead", "the hero died at " .. self:where())
end

-- Calls `choose` for each tick's actions, until it gives none or the level is won.
function Pilot:act(what, choose, patience)
  for ticks = 0, patience or PATIENCE do
    local held = self.hero.fsm.state ~= "cheering" and choose(ticks)
    if not held then return end
    self:tick(held)
  end
  error(("could not %s: stuck at %s"):format(what, self:where()))
end

-- The way to hold so as to come to a stop at `x`.
function Pilot:steer(x)
  local vx = self.hero.character.vx
  local gap = x - self:x() - vx * math.abs(vx) / 1400
  return { left = gap < -2, right = gap > 2 }
end

function Pilot:nearest_threat()
  local nearest, least = nil, math.huge
  for _, enemy in ipairs(world.tagged("enemy")) do
    local dx, dy = enemy.transform.x - self:x(), enemy.transform.y - self:y()
    local awake = enemy.fsm.state == "swooping"
    local in_reach = awake or (math.abs(dy) < 8 and math.abs(dx) < 72)
    local hidden = not awake and physics.raycast(self:x(), self:y(), self:x() + dx, self:y(), WALLS)
    if in_reach and not hidden and not enemy.defeated and math.abs(dx) < least then
      nearest, least = enemy, math.abs(dx)
    end
  end
  return nearest
end

function Pilot:aim_and_shoot(x)
  local direction = side(x - self:x())
  if self.hero.facing ~= direction then return { left = direction < 0, right = direction > 0 } end
  return { shoot = game.tick % 2 == 0 }
end

-- Shoots whatever is in the way, and jumps on a knight who has his shield up.
function Pilot:fight()
  self:act("win a fight", function()
    local enemy = self:nearest_threat()
    if not enemy or enemy.name == "boss" then return nil end
    local dx = enemy.transform.x - self:x()
    if enemy:has_tag("knight") and enemy.direction ~= side(dx) and math.abs(dx) < 34 then
      self:act("stomp", function(ticks)
        if ticks > 2 and self:grounded() then return nil end
        local held = self:steer(enemy.defeated and self:x() or enemy.transform.x)
        held.jump = ticks > 0 and ticks < 22
        return held
      end)
      return {}
    end
    return math.abs(enemy.transform.y - self:y()) < 12 and self:aim_and_shoot(enemy.transform.x) or {}
  end)
end

-- Walks to a column, hopping up any step on the way.
function Pilot:go(column)
  local x = center(column)
  self:act("reach column " .. column, function()
    if self:grounded() then self:fight() end
    if self:grounded() and math.abs(x - self:x()) < 4 and math.abs(self.hero.character.vx) < 40 then return nil end
    local held = self:steer(x)
    held.jump = self.hero.jumping or (self:grounded() and self.hero.character.on_wall and game.tick % 2 == 0)
    return held
  end)
end

function Pilot:danger_ahead(direction)
  local x = self:x() + direction * 4
  local below = physics.raycast(x + direction * 9, self:y(), x + direction * 9, self:y() + 9, GROUND)
  local spikes = below and below.tile and below.tile.collision == "trigger"
  return spikes or not physics.raycast(x, self:y(), x, self:y() + 20, WALLS)
end

-- Runs towards a column, jumps when it must or is near enough, and lands there.
function Pilot:leap(column)
  local x = center(column)
  self:fight()
  self:act("run up", function(ticks)
    local ready = math.abs(x - self:x()) < 44 or self:danger_ahead(side(x - self:x())) or self.hero.character.on_wall
    return (ticks == 0 or not ready) and self:steer(x)
  end)
  local ferry
  for _, platform in ipairs(world.tagged("platform")) do
    if platform ~= self.hero.character.floor and math.abs(platform.transform.x - x) < 20 then ferry = platform end
  end
  self:act("land on column " .. column, function(ticks)
    if ticks > 2 and self:grounded() then return nil end
    local held = self:steer(ferry and ferry.transform.x or x)
    held.jump = true
    return held
  end)
end

-- Walks onto a spring, and steers for a column once it is past the given row.
function Pilot:bounce(spring_column, column, row)
  local high = false
  self:act("bounce to column " .. column, function()
    high = high or self:y() < center(row)
    return not (high and self:grounded()) and self:steer(center(high and column or spring_column))
  end)
end

function Pilot:climb(column, action)
  self:go(column)
  self:act("climb", function(ticks)
    return (ticks < 4 or self.hero.fsm.state == "climbing") and { [action] = true }
  end)
  self:act("step off", function() return not self:grounded() and {} end)
end

-- Shoots towards a column a number of times; from the top of a jump if `high`.
function Pilot:shoot(column, times, high)
  for _ = 1, times or 1 do
    self:act("turn", function(ticks)
      local held = self:aim_and_shoot(center(column))
      return (held.left or held.right or ticks < 6) and { left = held.left, right = held.right }
    end)
    self:act("shoot", function(ticks)
      local over = ticks > 30 and self:grounded()
      return not over and { jump = high, shoot = ticks == (high and 19 or 0) }
    end)
  end
end

-- Climbs the wall that faces this column, on arrows.
function Pilot:scale(column, top_column)
  local direction = side(top_column - column)
  self:go(column)
  for _ = 1, 8 do
    local start = self:y()
    self:act("climb on an arrow", function(ticks)
      if ticks > 4 and self:grounded() then return nil end
      return { left = direction < 0, right = direction > 0, jump = ticks > 0, shoot = self:y() < start - 26 }
    end)
    if (self:x() - center(column)) * direction > 6 then return self:go(top_column) end
  end
  error("could not scale the wall at " .. self:where())
end

-- Leans on whatever is in the way until the hero reaches a column.
function Pilot:push(column)
  local direction = side(center(column) - self:x())
  self:act("push to column " .. column, function()
    return (center(column) - self:x()) * direction > 0 and { left = direction < 0, right = direction > 0 }
  end)
end

-- Stands still until a moving platform is at a cell.
function Pilot:await(column, row)
  self:act("catch a platform", function()
    self:fight()
    for _, platform in ipairs(world.tagged("platform")) do
      local dx, dy = platform.transform.x - center(column), platform.transform.y - (row * TILE + 4)
      if math.abs(dx) < 8 and math.abs(dy) < 8 then return nil end
    end
    return {}
  end)
end

-- Stands still until the falling tide has gone down by this many pixels.
function Pilot:await_ebb(depth)
  local sea = world.find("Tide").transform
  local before = sea.y
  self:act("wait for the tide", function()
    self:fight()
    local passed = before < depth and sea.y >= depth
    before = sea.y
    return not passed and {}
  end)
end

function Pilot:rest(ticks)
  self:act("rest", function(so_far) return so_far < ticks and {} end)
end

-- Keeps its distance and shoots, and runs under the boss when he leaps.
function Pilot:duel(left_column, right_column)
  local boss = world.find("boss")
  local middle = center((left_column + right_column) / 2)
  local refuge
  self:act("beat the boss", function()
    if boss.defeated then return nil end
    local dx = boss.transform.x - self:x()
    if boss.character.on_floor then
      refuge = nil
      local backing = math.abs(dx) < 36 and self:x() - side(dx) * 16
      if backing and backing > center(left_column) and backing < center(right_column) then
        return self:steer(backing)
      end
      return self:aim_and_shoot(boss.transform.x)
    end
    refuge = refuge or self:x() + side(middle - self:x()) * 80
    return self:steer(refuge)
  end, 6000)
  self:act("take the lantern", function()
    local lantern = world.tagged("lantern")[1]
    return lantern and self:steer(lantern.transform.x) or {}
  end)
end

return Pilot
