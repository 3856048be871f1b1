// Links the functions of src/platform/web/page.hpp to those of page.js.
/* global addToLibrary, Module */

addToLibrary({
  open_canvas: (title, length, width, height) => Module.page.open_canvas(title, length, width, height),
  next_event: (into) => Module.page.next_event(into),
  show_frame: (pixels) => Module.page.show_frame(pixels),
  load_item: (key, length, into, room) => Module.page.load_item(key, length, into, room),
  store_item: (key, length, bytes, size) => Module.page.store_item(key, length, bytes, size),
});
