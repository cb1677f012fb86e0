// A reader of JSON with a little unpacking, for control flow as a compiler really leaves it.

#define INLINE static inline __attribute__((always_inline))

typedef struct {
  const unsigned char *at, *end;
  int (*refill)(void *);
  int line, depth, failed;
} Reader;

void report(Reader *reader, const char *what) __attribute__((cold));
void emit(int kind, double number, const char *text, int length);

INLINE int peek(Reader *reader) {
  if (reader->at < reader->end) return *reader->at;
  return reader->refill && reader->refill(reader) ? *reader->at : -1;
}

INLINE int take(Reader *reader) {
  int c = peek(reader);
  if (c >= 0) reader->at++;
  if (c == '\n') reader->line++;
  return c;
}

INLINE void skip_space(Reader *reader) {
  for (int c; (c = peek(reader)) == ' ' || c == '\t' || c == '\n' || c == '#';)
    if (take(reader) == '#')
      while ((c = take(reader)) >= 0 && c != '\n') {}
}

INLINE int read_text(Reader *reader, char *out, int room) {
  int length = 0;
  for (int c; (c = take(reader)) != '"';) {
    if (c < 0 || length + 3 > room) return -1;
    if (c == '\\') switch (c = take(reader)) {
      case 'n': c = '\n'; break;
      case 't': c = '\t'; break;
      case '"': case '\\': case '/': break;
      case 'u':
        c = 0;
        for (int digit = 0; digit < 4; digit++) {
          int hex = take(reader) | 32;
          if (hex >= '0' && hex <= '9') c = c * 16 + hex - '0';
          else if (hex >= 'a' && hex <= 'f') c = c * 16 + hex - 'a' + 10;
          else return -1;
        }
        if (c > 0x7ff) out[length++] = 0xe0 | c >> 12, out[length++] = 0x80 | (c >> 6 & 63);
        else if (c > 0x7f) out[length++] = 0xc0 | c >> 6;
        if (c > 0x7f) c = 0x80 | (c & 63);
        break;
      default: return -1;
    }
    out[length++] = c;
  }
  return length;
}

INLINE double read_number(Reader *reader, int c) {
  double value = c == '-' ? 0 : c - '0', scale = 1;
  int sign = c == '-' ? -1 : 1, is_fraction = 0;
  while (((c = peek(reader)) >= '0' && c <= '9') || (c == '.' && !is_fraction)) {
    if (take(reader) == '.') is_fraction = 1;
    else if (value = value * 10 + c - '0', is_fraction) scale *= 10;
  }
  return sign * value / scale;
}

int read_all(Reader *reader) {
  char text[256], open[64];
  for (int count = 0, length;; count++) {
    skip_space(reader);
    int c = take(reader);
    switch (c) {
      case -1: return reader->depth ? -1 : count;
      case '[': case '{':
        if (reader->depth == 64) goto fail;
        open[reader->depth++] = c;
        emit(c, 0, 0, 0);
        break;
      case ']': case '}':
        if (!reader->depth || open[--reader->depth] != c - 2) goto fail;
        emit(c, 0, 0, 0);
        break;
      case ',': case ':': continue;
      case '"':
        if ((length = read_text(reader, text, sizeof text)) < 0) goto fail;
        skip_space(reader);
        emit(peek(reader) == ':' ? 'k' : 's', 0, text, length);
        break;
      default:
        if (c != '-' && (c < '0' || c > '9')) goto fail;
        emit('n', read_number(reader, c), 0, 0);
    }
  }
fail:
  report(reader, "not JSON");
  return -1;
}

int unpack(Reader *reader, unsigned char *out, int width, int height) {
  int written = 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width;) {
      int run = take(reader);
      if (run < 0 || x + (run & 127) > width) return report(reader, "cut short"), written;
      if (run & 128)
        for (int value = take(reader); run-- & 127; x++) out[written++] = value;
      else
        for (; run--; x++, written++) out[written] = take(reader) + (y ? out[written - width] : 0);
    }
  return written;
}

int longest_match(const unsigned char *text, int length, int *where) {
  int best = 0;
  for (int start = 0; start < length; start++)
    for (int other = start + 1; other < length; other++) {
      int same = 0;
      while (other + same < length && text[start + same] == text[other + same]) same++;
      if (same > best) best = same, *where = start;
      if (best > 255) return best;
    }
  return best;
}
