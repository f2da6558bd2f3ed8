-- It cannot share an entity with walker.lua.
return {
  speed = 1,
}
