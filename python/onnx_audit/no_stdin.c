/* Debian's libjansson.a refers to `stdin` in a way that only a program can link, so --wrap=stdin sends it here. Its one
 * use is to call a stream "<stdin>" in an error of json_loadf. */
__attribute__((
    visibility("hidden"))) void *__wrap_stdin; // NOLINT(bugprone-reserved-identifier,cert-dcl*,readability-*)
