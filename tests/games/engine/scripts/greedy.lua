-- It takes a component's name.
return {
  health = 3,
}
