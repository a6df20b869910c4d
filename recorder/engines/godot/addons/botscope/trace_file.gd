## A file of trace lines. A thread formats and writes them, so the game never waits for the disk.

## With this many frames unwritten, a headless game waits for the thread.
const WAITING_FRAMES := 600
## With this many, the disk has stalled, and the recording ends rather than fill the memory.
const MOST_FRAMES := 36000

var _path: String
var _is_flat: bool
var _is_headless := DisplayServer.get_name() == "headless"
var _thread := Thread.new()
var _has_news := Semaphore.new()
var _lock := Mutex.new()
var _queue: Array[Dictionary] = []
var _is_closed := false


## [param path] is numbered if it is taken, as [code]trace-2.jsonl[/code]: nothing is overwritten.
func _init(path: String, is_flat: bool) -> void:
	_path = _first_free(path)
	_is_flat = is_flat


## Frames may come before this, and wait for it.
func begin(header: Dictionary) -> void:
	_queue.push_front(header)
	_thread.start(_write_all)
	_has_news.post()


## The line is the file's from here on.
func write(line: Dictionary) -> void:
	_lock.lock()
	if _queue.size() >= MOST_FRAMES:
		_give_up("the disk does not keep up")
	if not _is_closed:
		_queue.append(line)
	var is_behind := _queue.size() > WAITING_FRAMES
	_lock.unlock()
	_has_news.post()
	if is_behind and _is_headless:
		OS.delay_msec(1)


func close() -> void:
	_lock.lock()
	_is_closed = true
	_lock.unlock()
	_has_news.post()
	if _thread.is_started():
		_thread.wait_to_finish()


func _write_all() -> void:
	DirAccess.make_dir_recursive_absolute(_path.get_base_dir())
	var file := FileAccess.open(_path, FileAccess.WRITE)
	if file == null:
		_give_up(error_string(FileAccess.get_open_error()))
		return
	var is_last := false
	while not is_last:
		_has_news.wait()
		_lock.lock()
		var lines := _queue
		_queue = []
		is_last = _is_closed
		_lock.unlock()
		for line in lines:
			file.store_line(_json(line))
		file.flush()
		if file.get_error() != OK:
			_give_up("the disk may be full")
			return


func _give_up(why: String) -> void:
	_lock.lock()
	if not _is_closed:
		push_warning("Botscope has stopped recording: cannot write %s: %s" % [_path, why])
	_is_closed = true
	_lock.unlock()


## Godot's own JSON writes a vector as a string, and warns of the NaN that Botscope is to report.
func _json(value: Variant) -> String:
	var parts := PackedStringArray()
	match typeof(value):
		TYPE_VECTOR2, TYPE_VECTOR3:
			return _vector(value)
		TYPE_FLOAT:
			return str(value)
		TYPE_DICTIONARY:
			for key: String in value:
				parts.append(_quoted(key) + ":" + _json(value[key]))
			return "{" + ",".join(parts) + "}"
		TYPE_ARRAY, TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR3_ARRAY:
			for item: Variant in value:
				parts.append(_json(item))
			return "[" + ",".join(parts) + "]"
		TYPE_STRING, TYPE_STRING_NAME:
			return _quoted(str(value))
	return JSON.stringify(value)


func _vector(value: Variant) -> String:
	if _is_flat or value is Vector2:
		return "[%.3f,%.3f]" % [value[0], value[1]]
	return "[%.4f,%.4f,%.4f]" % [value[0], value[1], value[2]]


## Godot leaves most control characters unescaped, and writes one as JSON has no word for.
static func _quoted(text: String) -> String:
	return JSON.stringify(text.replace("\n", " ").strip_escapes())


static func _first_free(path: String) -> String:
	var extension := "." + path.get_extension() if path.get_extension() else ""
	var free := path
	var number := 1
	while FileAccess.file_exists(free):
		number += 1
		free = "%s-%d%s" % [path.trim_suffix(extension), number, extension]
	return free
