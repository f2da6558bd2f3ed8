local bodies = {}

-- Queries and callbacks name the entity with the collider, which in a compound body is a child.
---@param entity Entity?
---@return Entity? owner the nearest at or above it that has a body
function bodies.owner(entity)
  while entity and not entity.body do entity = entity.parent end
  return entity
end

return bodies
