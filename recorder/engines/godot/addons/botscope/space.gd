@abstract
extends RefCounted
## What differs between a 2D and a 3D game. Every point is a Vector3 here, with z = 0 in 2D.

var is_flat := false

## From a Vector2 or Vector3.
@abstract func vector(value: Variant) -> Vector3

## From a packed array of either.
@abstract func vectors(values: Variant) -> PackedVector3Array

@abstract func along_the_ground(offset: Vector3) -> Vector3

@abstract func pose_of(node: Node) -> Transform3D

@abstract func yaw_of(node: Node) -> float

## A prop's `yaw` or `rotation` field.
@abstract func turn_of(node: Node) -> Dictionary

## The frame's `camera` field, or null.
@abstract func camera(viewport: Viewport) -> Variant

## A bot's `radius`, `height`, and `to_feet` from its origin. With no shape, its agent's if it has one.
@abstract func size_of(body: Node, origin: Vector3, agent: Node) -> Dictionary

@abstract func can_fly(body: Node) -> bool

## What a body has collided with: "floor", "slope", "step", "wall" or "ceiling".
@abstract func surface_of(collision: Object, body: Node) -> String

## The collision that a move would have, or null. The body stays where it is.
@abstract func test_move(body: Node, motion: Vector3) -> Object

## The colliders in a box that is centred on a pose, in the world that a node is in.
@abstract func bodies_in(node: Node, pose: Transform3D, size: Vector3) -> Array[Node]

## The box round a body's shapes, about its origin, scaled as it is but not turned.
@abstract func bounds_of(body: Node) -> AABB

## Whether it is of a class that can stop a body.
@abstract func is_collider(node: Node) -> bool

## The layers on which it is solid now: none if its shapes are all disabled.
@abstract func layers_of(node: Node) -> int

## A prop's `shape` field, or nothing.
@abstract func shape_of(node: Node) -> Dictionary

## The header's `geometry` or `walls`.
@abstract func level_of(solids: Array[Node]) -> Dictionary

## The polygons that a node gives to the navigation map.
@abstract func navmesh_of(node: Node) -> Array

@abstract func map_version(map: RID) -> int

@abstract func nearest_on_map(map: RID, point: Vector3) -> Vector3


func _colliders_of(hits: Array[Dictionary]) -> Array[Node]:
	var colliders: Array[Node] = []
	for hit in hits:
		if hit["collider"] is Node:
			colliders.append(hit["collider"])
	return colliders


## Whether any shape of a CollisionObject2D or 3D is enabled.
func _has_enabled_shape(body: Node) -> bool:
	for owner: int in body.call(&"get_shape_owners"):
		if not body.call(&"is_shape_owner_disabled", owner):
			return true
	return false
