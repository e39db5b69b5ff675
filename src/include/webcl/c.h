#ifndef WEBCL_C_H
#define WEBCL_C_H

/* The C API over webcl/host.h, for any language that can call C. Link with -lwebcl-c.
 * See docs/c-api.md.
 *
 * No struct crosses it: options are set by name, and errors and reports are values. So a program
 * built against this header runs with every later libwebcl-c.so.1.
 *
 * Text is UTF-8, and ends at a NUL unless a size comes with it. Where a value is taken, NULL means
 * undefined. A `webcl_value*` that you are given is yours to free; a `const webcl_value*` lasts as
 * long as the value that it is part of, or the callback that gets it. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(readability-identifier-naming, performance-enum-size) */

typedef struct webcl_host webcl_host;
typedef struct webcl_loan webcl_loan;
typedef struct webcl_options webcl_options;
typedef struct webcl_value webcl_value;

/* Later versions may add to each of these lists. */

enum { /* statuses */
       WEBCL_SUCCEEDED = 0,
       WEBCL_FAILED = 1,
       WEBCL_EXITED = 2,
       WEBCL_TERMINATED = 3,
       WEBCL_TIMED_OUT = 4,
       WEBCL_OUT_OF_MEMORY = 5
};

enum { /* types of value */
       WEBCL_UNDEFINED = 0,
       WEBCL_NULL = 1,
       WEBCL_BOOLEAN = 2,
       WEBCL_NUMBER = 3,
       WEBCL_BIGINT = 4,
       WEBCL_STRING = 5,
       WEBCL_ARRAY = 6,
       WEBCL_OBJECT = 7,
       WEBCL_TYPED_ARRAY = 8,
       WEBCL_FUNCTION = 9,
       WEBCL_REFERENCE = 10
};

enum { /* types of element */
       WEBCL_INT8 = 0,
       WEBCL_UINT8 = 1,
       WEBCL_INT16 = 2,
       WEBCL_UINT16 = 3,
       WEBCL_INT32 = 4,
       WEBCL_UINT32 = 5,
       WEBCL_INT64 = 6,
       WEBCL_UINT64 = 7,
       WEBCL_FLOAT32 = 8,
       WEBCL_FLOAT64 = 9
};

const char* webcl_version(void);

/* ---- Values. Those that make one return NULL for bad input, or if memory is short. ---- */

/* Sets *result, or leaves it NULL. Any status but 0 throws an Error, whose message is *result. */
typedef int (*webcl_function)(void* user, const webcl_value* const* arguments, size_t count,
                              webcl_value** result);
/* Says that `user` is no longer needed. Any thread may call it. */
typedef void (*webcl_release)(void* user);

webcl_value* webcl_new_null(void);
webcl_value* webcl_new_boolean(int truth);
webcl_value* webcl_new_number(double number);
webcl_value* webcl_new_bigint(int64_t integer);
webcl_value* webcl_new_string(const char* text, size_t size);
webcl_value* webcl_new_array(const webcl_value* const* items, size_t count);
webcl_value* webcl_new_object(const char* const* names, const webcl_value* const* members,
                              size_t count);
/* Copies `length` elements. */
webcl_value* webcl_new_typed_array(int element_type, const void* elements, size_t length);
/* `release` may be NULL. */
webcl_value* webcl_new_function(webcl_function function, void* user, webcl_release release);
webcl_value* webcl_value_copy(const webcl_value* value);
void webcl_value_free(webcl_value* value);

int webcl_value_type(const webcl_value* value);
/* A number, 0 or 1 for a boolean, and otherwise NaN. */
double webcl_value_number(const webcl_value* value);
/* For a BigInt or a whole number that fits. Returns a status. */
int webcl_value_int64(const webcl_value* value, int64_t* integer);
int webcl_value_uint64(const webcl_value* value, uint64_t* integer);
/* The bytes of a string, the elements of an array or typed array, or the members of an object. */
size_t webcl_value_length(const webcl_value* value);
/* These return NULL, or -1, where the value has no such part. */
const char* webcl_value_string(const webcl_value* value);
void* webcl_value_elements(const webcl_value* value);
int webcl_value_element_type(const webcl_value* value);
const webcl_value* webcl_value_at(const webcl_value* array_or_object, size_t index);
const char* webcl_value_name_at(const webcl_value* object, size_t index);
const webcl_value* webcl_value_member(const webcl_value* object, const char* name);

/* ---- Options ---- */

typedef void (*webcl_listener)(void* user, const webcl_value* event);
/* Fills the buffer from standard input and returns the count; 0 is the end. */
typedef size_t (*webcl_reader)(void* user, char* buffer, size_t size);

webcl_options* webcl_options_new(void);
void webcl_options_free(webcl_options* options);
/* The names are those of webcl::HostOptions and its limits. A list is an array, a map an object,
 * and `time` is in milliseconds. This fails for a name that the library does not know. */
int webcl_options_set(webcl_options* options, const char* name, const webcl_value* value,
                      webcl_value** error);
/* The events are "output", "error", "boundsReport" and "frame". Any other fails. */
int webcl_options_listen(webcl_options* options, const char* event, webcl_listener listener,
                         void* user);
int webcl_options_set_input(webcl_options* options, webcl_reader reader, void* user);

/* ---- Hosts. Use one from the thread that made it. ----
 *
 * A function with a `result` returns a status. Unless that pointer is NULL, it gets the value of a
 * call that succeeded, or else an object with `message`, `file`, `line`, `column`, `sourceLine`,
 * `stack`, `exitCode`, and `text`, which lays them out for a terminal. */

/* `options` may be NULL, and may be freed afterwards. Returns NULL if resources are short. */
webcl_host* webcl_host_new(const webcl_options* options);
void webcl_host_free(webcl_host* host);

/* `name` and the page's `path` may be NULL. */
int webcl_run_script(webcl_host* host, const char* source, const char* name, webcl_value** result);
int webcl_evaluate(webcl_host* host, const char* source, const char* name, webcl_value** result);
int webcl_run_module(webcl_host* host, const char* source, const char* name, webcl_value** result);
int webcl_run_page(webcl_host* host, const char* html, const char* path, webcl_value** result);
int webcl_run_file(webcl_host* host, const char* path, webcl_value** result);

int webcl_expose(webcl_host* host, const char* name, const webcl_value* value,
                 webcl_value** result);
/* `contents` is the source as a string, or an object with the exports. */
int webcl_define_module(webcl_host* host, const char* name, const webcl_value* contents,
                        webcl_value** result);
int webcl_import_module(webcl_host* host, const char* specifier, webcl_value** result);

webcl_value* webcl_global(webcl_host* host);
int webcl_get(webcl_host* host, const webcl_value* object, const char* name, webcl_value** result);
int webcl_set(webcl_host* host, const webcl_value* object, const char* name,
              const webcl_value* value, webcl_value** result);
int webcl_call(webcl_host* host, const webcl_value* function, const webcl_value* const* arguments,
               size_t count, webcl_value** result);
int webcl_call_method(webcl_host* host, const webcl_value* object, const char* name,
                      const webcl_value* const* arguments, size_t count, webcl_value** result);
int webcl_await(webcl_host* host, const webcl_value* promise, webcl_value** result);

int webcl_run_loop(webcl_host* host, webcl_value** result);
int webcl_run_turn(webcl_host* host, webcl_value** result);
int webcl_has_pending_work(webcl_host* host);
/* Readable whenever webcl_run_turn has something to do. -1 if the process has none left. */
int webcl_descriptor(webcl_host* host);

int webcl_devices(webcl_host* host, webcl_value** result);
int webcl_set_time_limit(webcl_host* host, uint64_t milliseconds);
/* Any thread may call this. */
void webcl_terminate(webcl_host* host);

/* Lends `length` elements with no copy. With a `release`, freeing the loan never waits, and the
 * memory must last until that is called. Returns NULL for bad input. */
webcl_loan* webcl_lend(webcl_host* host, int element_type, void* elements, size_t length,
                       void* user, webcl_release release);
const webcl_value* webcl_loan_array(const webcl_loan* loan);
int webcl_loan_take_back(webcl_loan* loan, webcl_value** result);
/* Takes the memory back too. */
void webcl_loan_free(webcl_loan* loan);

/* These take a cl_context, a cl_command_queue and a cl_mem. */
int webcl_adopt_context(webcl_host* host, void* context, webcl_value** result);
int webcl_adopt_queue(webcl_host* host, void* queue, webcl_value** result);
int webcl_adopt_buffer(webcl_host* host, void* buffer, webcl_value** result);

/* NOLINTEND(readability-identifier-naming, performance-enum-size) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
