-- The order of the scenes.
local tour = {}

tour.SCENES = {
  "scenes/stacks.json",
  "scenes/joints.json",
  "scenes/bridge.json",
  "scenes/car.json",
  "scenes/ragdoll.json",
  "scenes/factory.json",
  "scenes/queries.json",
  "scenes/character.json",
  "scenes/balls.json",
  "scenes/sprites.json",
}

---@return integer index of the running scene, or 0 if it is not on the tour
function tour.place()
  for index, path in ipairs(tour.SCENES) do
    if path == scene.current() then return index end
  end
  return 0
end

---@param step integer 1 for the next scene and -1 for the previous; the ends wrap round
function tour.go(step)
  scene.change(tour.SCENES[(tour.place() + step - 1) % #tour.SCENES + 1])
end

return tour
