extends Node3D
## Bakes the navmesh, and later puts a crate in the only doorway without baking again.

@onready var region: NavigationRegion3D = $Region
@onready var crate: StaticBody3D = $Crate
@onready var crate_shape: CollisionShape3D = $Crate/Shape


func _ready() -> void:
	region.bake_navigation_mesh(false)
	await get_tree().create_timer(5.0, false, true).timeout
	crate.visible = true
	crate_shape.disabled = false
	await get_tree().create_timer(15.0, false, true).timeout
	get_tree().quit()
