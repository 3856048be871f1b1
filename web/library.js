// Links the functions of src/platform/web/page.hpp to those of page.js.
/* global addToLibrary, Module */

addToLibrary({
  open_canvas: (title, length, width, height) => Module.page.open_canvas(title, length, width, height),
  next_event: (into) => Module.page.next_event(into),
  show_frame: (pixels) => Module.page.show_frame(pixels),
  begin_planes: () => Module.page.begin_planes(),
  load_plane: (pixels, width, height, isFiltered) => Module.page.load_plane(pixels, width, height, isFiltered),
  draw_piece: (piece) => Module.page.draw_piece(piece),
  set_full_screen: (on) => Module.page.set_full_screen(on),
  set_fitted: (on) => Module.page.set_fitted(on),
  set_text_field: (on, x, y, width, height) => Module.page.set_text_field(on, x, y, width, height),
  copy_text: (into) => Module.page.copy_text(into),
  rumble: (pad, low, high, seconds) => Module.page.rumble(pad, low, high, seconds),
  pack_size: () => Module.page.pack_size(),
  read_pack: (offset, into, size) => Module.page.read_pack(offset, into, size),
  fetch_file: (path) => Module.page.fetch_file(path),
  fetch_stash: (folder, index) => Module.page.fetch_stash(folder, index),
  fetch_languages: () => Module.page.fetch_languages(),
  copy_fetched: (into) => Module.page.copy_fetched(into),
  fetch_slot_names: (folder) => Module.page.fetch_slot_names(folder),
  queue_edit: (folder, mayWrite) => Module.page.queue_edit(folder, mayWrite),
  want_slot: (path) => Module.page.want_slot(path),
  remove_file: (path) => Module.page.remove_file(path),
  write_file: (path, bytes, size) => Module.page.write_file(path, bytes, size),
  set_aside: (path) => Module.page.set_aside(path),
  stash: (folder, bytes, size) => Module.page.stash(folder, bytes, size),
});
