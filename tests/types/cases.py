"""Documents that the schemas must accept or refuse, each with its kind."""

GAME = {"start": "s.json", "collision_layers": ["hero"], "components": {"health": {"hp": 3, "foe": None, "bag": []}}}

ACCEPTED = [
    ("game", {"$schema": "x", "start": "a.json", "actions": {"a": ["KEY:space", "key:\\", "pad:leftx+"]}}),
    ("scene", {"$schema": "x", "entities": ["prefabs/a.json", {"prefab": {"body": {}}}], "y_sort": {}}),
    ("prefab", {"$schema": "x", "transform": {"rotation": "-22.5deg"}, "character": {"max_slope": "45deg"}}),
    ("prefab", {"body": None, "sprite": False, "health": None, "camera": []}),
    ("prefab", {"joint": {"to": {"$entity": "post"}, "body": {"$entity": 0}}, "text": {"text": 3}}),
    ("prefab", {"health": {"hp": 1.5, "foe": {"$entity": "a"}, "bag": {"key": 1}}}),
    ("prefab", {"collider": {"layer": "hero", "ignore": "default"}, "sprite": {"image": None, "source": None}}),
    ("prefab", {"tilemap": {"tileset": {"tiles": {"c": {"prefab": "c.json", "body": {}}}}, "rows": ["c"]}}),
    ("tileset", {"image": None, "tiles": {"é": {"index": [1, 2], "collision": [0, 1]}}}),
    ("sheet", {"frames": {"a 0.ase": {"duration": 100}}, "meta": {"app": "Aseprite"}}),
]

REFUSED = [
    ("game", {}),
    ("game", {"start": "a.json", "view": {"widht": 1}}),
    ("game", {"start": "a.json", "actions": {"a": ["key:Spcae"]}}),
    ("scene", {"entites": []}),
    ("scene", {"entities": [{"children": [{"body": {"mas": 1}}]}]}),
    ("prefab", {"tag": ["a"]}),
    ("prefab", {"transform": None}),
    ("prefab", {"transform": {"rotation": "90"}}),
    ("prefab", {"transform": {"world_x": 1}}),
    ("prefab", {"sprite": {"alpha": 2}}),
    ("prefab", {"sprite": {"color": "#12345"}}),
    ("prefab", {"collider": {"width": 0}}),
    ("prefab", {"collider": {"shape": "square"}}),
    ("prefab", {"body": True}),
    ("prefab", {"joint": {"to": "post"}}),
    ("prefab", {"tilemap": {"tileset": {"tiles": {"#": {"colision": "solid"}}}}}),
    ("tileset", {"tiles": {"##": {}}}),
    ("sheet", {"image": "a.png", "clips": {"a": {"frames": [0], "fsp": 1}}}),
]

# Schemas that know of no game accept these, and those of GAME refuse them.
REFUSED_BY_GAME = [
    ("prefab", {"helth": {}}),
    ("prefab", {"health": {"hq": 1}}),
    ("prefab", {"collider": {"layer": "heroo"}}),
]
