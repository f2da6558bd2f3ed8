-- Given the script, returns a function that runs one tick of it with no engine.
local Drifter = ...
local entities = {}
for i = 1, 20000 do
  entities[i] = { transform = { x = i + 0.5, y = 0.5 }, velocity = { x = 30.5, y = -20.5 } }
end

return function()
  local update = Drifter.update
  for i = 1, #entities do
    update(entities[i], 1 / 60)
  end
end
