// The HTML format: review/page/ with the document inside it as data. The page's script draws one
// file at a time, and puts source text only into text nodes.
#include "base/embedded.h"
#include "review/formats.h"

// Without a `<`, nothing in the data can end its element.
static void append_data(GString *text, const json_t *document) {
  g_autoptr(GString) data = g_string_new("");
  json_append(data, document, JSON_COMPACT);
  for (const char *at = data->str; *at; at++)
    g_string_append_len(text, *at == '<' ? "\\u003c" : at, *at == '<' ? -1 : 1);
}

// The page names what goes into it as {{file}} or {{data}}.
void format_html(GString *text, json_t *document) {
  const char *page = embedded_find("translator/review/page/page.html")->text;
  for (const char *open; (open = strstr(page, "{{")); page = strstr(open, "}}") + 2) {
    g_string_append_len(text, page, open - page);
    g_autofree char *path =
        g_strdup_printf("translator/review/page/%.*s", (int)strcspn(open + 2, "}"), open + 2);
    const EmbeddedFile *file = embedded_find(path);
    if (file)
      g_string_append(text, file->text);
    else
      append_data(text, document);
  }
  g_string_append(text, page);
}
