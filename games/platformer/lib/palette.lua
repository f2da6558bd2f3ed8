-- The colours of menus and the HUD.
return {
  ink = "#221a33",
  paper = "#fff6dc",
  gold = "#ffd45e",
  mist = "#b9b4d6",
  blood = "#e0434b",
  shade = "#140f22c8",
}
