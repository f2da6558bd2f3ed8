-- Given the script and a count, returns a function that runs one tick of it with no engine, and one that sums every x.
local Drifter, count = ...
local entities = {}
for i = 1, count do
  entities[i] = { transform = { x = i + 0.5, y = 0.5 }, velocity = { x = 30.5, y = -20.5 } }
end

local function tick()
  local update = Drifter.update
  for i = 1, #entities do
    update(entities[i], 1 / 60)
  end
end

local function sum_x()
  local sum = 0
  for _, entity in ipairs(entities) do sum = sum + entity.transform.x end
  return sum
end

return tick, sum_x
