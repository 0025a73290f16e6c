/*
 * Preloaded into a native OpenGL game to plant rendering bugs. The game runs in lockstep with
 * glitchnet/native.py: at each buffer swap it reports, then waits for the next frame's order.
 * Its clock moves only as ordered, so a faulty frame and its clean twin show the same moment.
 */
#define _GNU_SOURCE
#include <GL/gl.h>
#include <GL/glx.h>
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* In the order of `Bug` in native.py. */
enum bug { NONE, TEXTURE, DROP, BLEND_OFF, ADDITIVE, TRANSFORM, SKIP_CLEAR };
enum output { DISCARD, DRAW, CAPTURE };

#define STAND_IN_SIDE 64
/* A frame limiter sleeps once or twice; a game that sleeps more is waiting for the clock. */
#define SLEEPS_IGNORED_WHILE_HELD 2
/* Each reading moves the clock a little, so that busy waits end. */
#define READING_NANOSECONDS 2000

static struct {
  int32_t milliseconds, output, bug;
  /* A draw is struck when its lot is in [from, to): its texture's hash under a non-zero seed,
   * otherwise its position in the frame. */
  int32_t texture_seed;
  float from, to;
  float stretch[3];
  uint8_t stand_in[STAND_IN_SIDE * STAND_IN_SIDE * 3];
} order;

static int draws, draws_last_frame = 1, sleeps, compiling_list, struck;
static GLuint stand_in;
/* Saved one by one, because core profiles have no glPushAttrib. */
static struct {
  GLint texture, blend_source, blend_destination, matrix_mode;
  GLboolean blend, depth_mask, color_mask[4];
} game;
static int64_t virtual_nanoseconds;

static void *real_dlsym(void *library, const char *name) {
  void *(*lookup)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
  return lookup(library, name);
}

#define REAL(name) \
  ({ \
    static __typeof__(&name) function; \
    function ?: (function = real_dlsym(RTLD_NEXT, #name)); \
  })

/* Audio and loader threads keep real time. */
static int on_game_thread(void) {
  static __thread int answer = -1;
  return answer >= 0 ? answer : (answer = gettid() == getpid());
}

int clock_gettime(clockid_t clock, struct timespec *now) {
  if (!on_game_thread()) return REAL(clock_gettime)(clock, now);
  static int64_t starts[16];
  int64_t *start = &starts[clock & 15];
  if (!*start) {
    REAL(clock_gettime)(clock, now);
    *start = now->tv_sec * 1000000000LL + now->tv_nsec;
  }
  int64_t time = *start + (virtual_nanoseconds += READING_NANOSECONDS);
  *now = (struct timespec){time / 1000000000, time % 1000000000};
  return 0;
}

int gettimeofday(struct timeval *now, void *zone) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  *now = (struct timeval){time.tv_sec, time.tv_nsec / 1000};
  return 0;
}

int nanosleep(const struct timespec *duration, struct timespec *left) {
  if (!on_game_thread()) return REAL(nanosleep)(duration, left);
  if (order.milliseconds == 0 && sleeps++ < SLEEPS_IGNORED_WHILE_HELD) return 0;
  virtual_nanoseconds += duration->tv_sec * 1000000000LL + duration->tv_nsec;
  return 0;
}

int usleep(useconds_t duration) {
  return nanosleep(&(struct timespec){duration / 1000000, duration % 1000000 * 1000}, NULL);
}

static void set_enabled(GLenum capability, GLboolean on) { (on ? glEnable : glDisable)(capability); }

/* Returns what the first texture unit held, after binding `texture` there unless it is negative. */
static GLint exchange_texture(GLint texture) {
  GLint unit, previous;
  glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
  glActiveTexture(GL_TEXTURE0);
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &previous);
  if (texture >= 0) glBindTexture(GL_TEXTURE_2D, texture);
  glActiveTexture(unit);
  return previous;
}

static void before_draw(void) {
  if (compiling_list) return;
  float lot = (float)draws++ / draws_last_frame;
  if (order.bug == NONE) return;
  if (order.texture_seed) {
    lot = (uint32_t)((exchange_texture(-1) + order.texture_seed) * 2654435761u) / 4294967296.0f;
  }
  struck = order.from <= lot && lot < order.to;
  switch (struck ? order.bug : NONE) {
    case TEXTURE:
      game.texture = exchange_texture(stand_in);
      break;
    case DROP:
    case SKIP_CLEAR:
      glGetBooleanv(GL_COLOR_WRITEMASK, game.color_mask);
      glGetBooleanv(GL_DEPTH_WRITEMASK, &game.depth_mask);
      glColorMask(0, 0, 0, 0);
      glDepthMask(0);
      break;
    case BLEND_OFF:
    case ADDITIVE:
      game.blend = glIsEnabled(GL_BLEND);
      glGetIntegerv(GL_BLEND_SRC_RGB, &game.blend_source);
      glGetIntegerv(GL_BLEND_DST_RGB, &game.blend_destination);
      set_enabled(GL_BLEND, order.bug == ADDITIVE);
      glBlendFunc(GL_ONE, GL_ONE);
      break;
    case TRANSFORM:
      glGetIntegerv(GL_MATRIX_MODE, &game.matrix_mode);
      glMatrixMode(GL_MODELVIEW);
      glPushMatrix();
      glScalef(order.stretch[0], order.stretch[1], order.stretch[2]);
      break;
  }
}

static void after_draw(void) {
  switch (struck ? order.bug : NONE) {
    case TEXTURE:
      exchange_texture(game.texture);
      break;
    case DROP:
    case SKIP_CLEAR:
      glColorMask(game.color_mask[0], game.color_mask[1], game.color_mask[2], game.color_mask[3]);
      glDepthMask(game.depth_mask);
      break;
    case BLEND_OFF:
    case ADDITIVE:
      set_enabled(GL_BLEND, game.blend);
      glBlendFunc(game.blend_source, game.blend_destination);
      break;
    case TRANSFORM:
      glPopMatrix();
      glMatrixMode(game.matrix_mode);
      break;
  }
  struck = 0;
}

#define DRAW_CALL(name, parameters, arguments) \
  void name parameters { \
    before_draw(); \
    if (order.output != DISCARD || compiling_list) REAL(name) arguments; \
    after_draw(); \
  }

DRAW_CALL(glDrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count))
DRAW_CALL(glDrawElements, (GLenum mode, GLsizei count, GLenum type, const void *indices),
          (mode, count, type, indices))
DRAW_CALL(glDrawRangeElements,
          (GLenum mode, GLuint low, GLuint high, GLsizei count, GLenum type, const void *indices),
          (mode, low, high, count, type, indices))

/* Lists also set state, so they run even in discarded frames. */
void glCallList(GLuint list) {
  before_draw();
  REAL(glCallList)(list);
  after_draw();
}

void glBegin(GLenum mode) {
  before_draw();
  REAL(glBegin)(mode);
}

void glEnd(void) {
  REAL(glEnd)();
  after_draw();
}

void glNewList(GLuint list, GLenum mode) {
  compiling_list = 1;
  REAL(glNewList)(list, mode);
}

void glEndList(void) {
  REAL(glEndList)();
  compiling_list = 0;
}

void glClear(GLbitfield buffers) {
  REAL(glClear)(order.bug == SKIP_CLEAR ? buffers & ~GL_COLOR_BUFFER_BIT : buffers);
}

static void upload_stand_in(void) {
  GLint previous;
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &previous);
  if (!stand_in) glGenTextures(1, &stand_in);
  glBindTexture(GL_TEXTURE_2D, stand_in);
  /* SDL's renderer leaves the row length of its last upload set. */
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, STAND_IN_SIDE, STAND_IN_SIDE, 0, GL_RGB, GL_UNSIGNED_BYTE,
               order.stand_in);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glBindTexture(GL_TEXTURE_2D, previous);
}

/* Width and height, then bottom-up RGBA rows; both are zero for a frame that was not captured. */
static void report(FILE *reports, Display *display, GLXDrawable window) {
  unsigned size[2] = {0, 0};
  if (order.output == CAPTURE) {
    glXQueryDrawable(display, window, GLX_WIDTH, &size[0]);
    glXQueryDrawable(display, window, GLX_HEIGHT, &size[1]);
  }
  void *pixels = calloc(size[0] * size[1] + 1, 4);
  glReadPixels(0, 0, size[0], size[1], GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  fwrite(size, sizeof size, 1, reports);
  fwrite(pixels, 4, size[0] * size[1], reports);
  fflush(reports);
  free(pixels);
}

void glXSwapBuffers(Display *display, GLXDrawable window) {
  static FILE *orders, *reports;
  if (!orders) {
    orders = fdopen(atoi(getenv("PIXELBLAME_ORDERS")), "r");
    reports = fdopen(atoi(getenv("PIXELBLAME_REPORTS")), "w");
  }
  report(reports, display, window);
  if (fread(&order, sizeof order, 1, orders) != 1) _exit(0);
  virtual_nanoseconds += order.milliseconds * 1000000LL;
  draws_last_frame = draws ?: 1;
  draws = sleeps = 0;
  if (order.bug == TEXTURE) upload_stand_in();
  set_enabled(GL_RASTERIZER_DISCARD, order.output == DISCARD);
}

/* SDL and extension loaders look functions up by name, which would go round the preload. */
static void *hook_named(const char *name) {
#define HOOK(function) \
  if (!strcmp(name, #function)) return function;
  HOOK(glDrawArrays) HOOK(glDrawElements) HOOK(glDrawRangeElements) HOOK(glCallList)
  HOOK(glBegin) HOOK(glEnd) HOOK(glNewList) HOOK(glEndList) HOOK(glClear)
  HOOK(glXSwapBuffers) HOOK(glXGetProcAddress) HOOK(glXGetProcAddressARB)
  return NULL;
}

__GLXextFuncPtr glXGetProcAddressARB(const GLubyte *name) {
  return hook_named((const char *)name) ?: REAL(glXGetProcAddressARB)(name);
}

__GLXextFuncPtr glXGetProcAddress(const GLubyte *name) { return glXGetProcAddressARB(name); }

void *dlsym(void *library, const char *name) {
  return hook_named(name) ?: real_dlsym(library, name);
}
