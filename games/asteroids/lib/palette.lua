return {
  ship = "#3fe0ff",
  flame = "#ff8a2b",
  rock = "#7458ff",
  rock_fill = "#100c2c",
  saucer = "#ff3f8e",
  gold = "#ffc94a",
  dim = "#35478f",
}
