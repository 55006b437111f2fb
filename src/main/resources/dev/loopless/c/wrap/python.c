#define PY_SSIZE_T_CLEAN
#include <Python.h>
#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#include <numpy/arrayobject.h>
#include <stddef.h>
#include <string.h>

/* An argument, a result or a field. A struct is followed by its fields, and so on depth first. */
typedef struct {
  const char *name, *path;
  int fields; /* 0 for a matrix or a number */
  int type, rank;
  npy_intp shape[2];
  PyObject *key; /* the name, interned */
} Port;

/* Runs instances that lie a step apart. A failure gives its status and the number that succeeded. */
typedef int Loop(char *const *data, const ptrdiff_t *step, ptrdiff_t *count);

typedef struct {
  const char *name;
  int arguments, results;
  Port *ports; /* the arguments, the results, and one without a name */
  Loop *loop;
  const char *const *failures;
} Kernel;

/* The numbers of a port that is no struct. Each instance lies whole and in C order. */
typedef struct {
  const Port *port;
  PyArrayObject *array; /* NULL where there is just one number */
  union {
    double f64;
    float f32;
    npy_int64 i64;
  } number;
} Operand;

/* The axes that number the instances are called leading. */
typedef struct {
  const Kernel *kernel;
  int count, inputs, leading;
  npy_intp shape[NPY_MAXDIMS + 2];
  Operand operands[MOST_OPERANDS];
} Call;

static PyObject *KernelError, *Fields, *out_key;

/* ---- Errors ---- */

static int fail_with_shapes(const Call *call, const char *format, const Port *port, int rank,
                            const npy_intp *shape, int other_rank, const npy_intp *other_shape) {
  PyObject *first = PyArray_IntTupleFromIntp(rank, (npy_intp *)shape);
  PyObject *second = first ? PyArray_IntTupleFromIntp(other_rank, (npy_intp *)other_shape) : NULL;
  if (second) PyErr_Format(PyExc_ValueError, format, call->kernel->name, port->path, first, second);
  Py_XDECREF(first);
  Py_XDECREF(second);
  return -1;
}

/* Puts an argument's name into what went wrong in converting it. */
static int blame(const Call *call, const Port *port) {
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  if (type != PyExc_ValueError && type != PyExc_TypeError && type != PyExc_OverflowError) {
    PyErr_Restore(type, value, traceback);
    return -1;
  }
  PyErr_NormalizeException(&type, &value, &traceback);
  PyErr_Format(type, "%s: %s: %S", call->kernel->name, port->path, value);
  Py_XDECREF(type);
  Py_XDECREF(value);
  Py_XDECREF(traceback);
  return -1;
}

static int fail_with_status(const Call *call, int status, npy_intp instance) {
  const char *message = call->kernel->failures[status - 1];
  npy_intp index[NPY_MAXDIMS];
  for (int axis = call->leading - 1; axis >= 0; axis--) {
    index[axis] = instance % call->shape[axis];
    instance /= call->shape[axis];
  }
  PyObject *where = PyArray_IntTupleFromIntp(call->leading, index);
  if (where) PyErr_Format(KernelError, call->leading ? "%s, in instance %R" : "%s", message, where);
  Py_XDECREF(where);
  return -1;
}

/* ---- Arguments ---- */

static int leading_of(const Operand *operand) {
  return operand->array ? PyArray_NDIM(operand->array) - operand->port->rank : 0;
}

static int is_ready(PyArrayObject *array, const Port *port) {
  npy_intp stride = PyArray_ITEMSIZE(array);
  for (int back = 1; back <= port->rank; back++) {
    int axis = PyArray_NDIM(array) - back;
    if (PyArray_DIM(array, axis) > 1 && PyArray_STRIDE(array, axis) != stride) return 0;
    stride *= PyArray_DIM(array, axis);
  }
  return PyArray_TYPE(array) == port->type && PyArray_ISBEHAVED_RO(array);
}

/* Stretches the call's leading axes over an input's, by NumPy's rule. */
static int broadcast(Call *call, const Operand *input) {
  int own = leading_of(input), extra = own - call->leading;
  const npy_intp *shape = PyArray_DIMS(input->array);
  for (int axis = extra > 0 ? extra : 0; axis < own; axis++) {
    npy_intp before = call->shape[axis - extra];
    if (shape[axis] != before && shape[axis] != 1 && before != 1)
      return fail_with_shapes(call, "%s: the leading axes of %s, %R, do not broadcast with %R",
                              input->port, own, shape, call->leading, call->shape);
  }
  if (extra > 0) {
    memmove(call->shape + extra, call->shape, (size_t)call->leading * sizeof(npy_intp));
    for (int axis = 0; axis < extra; axis++) call->shape[axis] = 1;
    call->leading = own;
  }
  for (int axis = 0; axis < own; axis++)
    if (shape[axis] != 1) call->shape[call->leading - own + axis] = shape[axis];
  return 0;
}

static int read_input(Call *call, Operand *input, PyObject *value) {
  const Port *port = input->port;
  int is_float = port->type == NPY_FLOAT64 || port->type == NPY_FLOAT32;
  if (port->rank == 0 && is_float && (PyFloat_Check(value) || PyLong_CheckExact(value))) {
    double number = PyFloat_Check(value) ? PyFloat_AS_DOUBLE(value) : PyLong_AsDouble(value);
    if (port->type == NPY_FLOAT64) input->number.f64 = number;
    else input->number.f32 = (float)number;
    return number == -1 && PyErr_Occurred() ? blame(call, port) : 0;
  }
  if (port->rank == 0 && port->type == NPY_INT64 && PyLong_CheckExact(value)) {
    input->number.i64 = PyLong_AsLongLong(value);
    return input->number.i64 == -1 && PyErr_Occurred() ? blame(call, port) : 0;
  }
  if (PyArray_CheckExact(value)) Py_INCREF(value);
  else value = PyArray_FromAny(value, NULL, 0, 0, NPY_ARRAY_ENSUREARRAY, NULL);
  if (!value) return blame(call, port);
  PyArrayObject *array = input->array = (PyArrayObject *)value;
  int leading = leading_of(input);
  if (leading < 0 || !PyArray_CompareLists(PyArray_DIMS(array) + leading, port->shape, port->rank))
    return fail_with_shapes(call, "%s: %s has shape %R, which must end in %R", port,
                            PyArray_NDIM(array), PyArray_DIMS(array), port->rank, port->shape);
  if (!is_ready(array, port)) {
    PyArray_Descr *type = PyArray_DescrFromType(port->type);
    if (!PyArray_CanCastTypeTo(PyArray_DESCR(array), type, NPY_SAME_KIND_CASTING)) {
      PyErr_Format(PyExc_TypeError, "%s: %s must be %S, not %S", call->kernel->name, port->path,
                   type, PyArray_DESCR(array));
      Py_DECREF(type);
      return -1;
    }
    input->array = (PyArrayObject *)PyArray_FromArray(
        array, type, NPY_ARRAY_CARRAY_RO | NPY_ARRAY_FORCECAST);
    Py_DECREF(array);
    if (!input->array) return -1;
  }
  return leading > 0 ? broadcast(call, input) : 0;
}

static int read_tree(Call *call, const Port **next, PyObject *value,
                     int (*read)(Call *, Operand *, PyObject *)) {
  const Port *port = (*next)++;
  if (!port->fields) {
    Operand *operand = &call->operands[call->count++];
    operand->port = port;
    operand->array = NULL;
    return read(call, operand, value);
  }
  int in_order = value && (PyTuple_CheckExact(value) || PyList_CheckExact(value));
  if (in_order && PySequence_Size(value) != port->fields) {
    PyErr_Format(PyExc_ValueError, "%s: %s has %zd items for %d fields", call->kernel->name,
                 port->path, PySequence_Size(value), port->fields);
    return -1;
  }
  for (int k = 0; k < port->fields; k++) {
    PyObject *field = NULL;
    if (in_order) {
      if (!(field = PySequence_GetItem(value, k))) return -1;
    } else if (value) {
      int by_key = PyDict_Check(value);
      field = by_key ? PyObject_GetItem(value, (*next)->key) : PyObject_GetAttr(value, (*next)->key);
      if (!field && PyErr_ExceptionMatches(by_key ? PyExc_KeyError : PyExc_AttributeError))
        PyErr_Format(PyExc_ValueError, "%s: %s has no field %s", call->kernel->name, port->path,
                     (*next)->name);
      if (!field) return -1;
    }
    int failed = read_tree(call, next, field, read);
    Py_XDECREF(field);
    if (failed) return -1;
  }
  return 0;
}

static const Port *after(const Port *port) {
  const Port *next = port + 1;
  for (int k = 0; k < port->fields; k++) next = after(next);
  return next;
}

/* Sorts the arguments into the order of the ports, with `out` after them. */
static int bind_arguments(const Kernel *kernel, PyObject *const *args, Py_ssize_t positional,
                          PyObject *keywords, PyObject **given) {
  int wanted = kernel->arguments;
  if (positional > wanted) {
    PyErr_Format(PyExc_TypeError, "%s takes %d arguments, not %zd", kernel->name, wanted, positional);
    return -1;
  }
  for (int at = 0; at <= wanted; at++) given[at] = at < positional ? args[at] : NULL;
  for (Py_ssize_t k = 0; keywords && k < PyTuple_GET_SIZE(keywords); k++) {
    PyObject *key = PyTuple_GET_ITEM(keywords, k);
    int at = PyUnicode_Compare(key, out_key) ? 0 : wanted;
    const Port *port = kernel->ports;
    for (; at < wanted && PyUnicode_Compare(key, port->key); at++) port = after(port);
    if (given[at] || (at == wanted && PyUnicode_Compare(key, out_key))) {
      PyErr_Format(PyExc_TypeError, at < wanted ? "%s got %U twice" : "%s has no argument %U",
                   kernel->name, key);
      return -1;
    }
    given[at] = args[positional + k];
  }
  const Port *port = kernel->ports;
  for (int at = 0; at < wanted; at++, port = after(port)) {
    if (!given[at]) {
      PyErr_Format(PyExc_TypeError, "%s lacks the argument %s", kernel->name, port->name);
      return -1;
    }
  }
  return 0;
}

/* ---- Results ---- */

/* Whether the span of an array, from its lowest byte to its highest, meets a contiguous array. */
static int may_overlap(PyArrayObject *array, PyArrayObject *contiguous) {
  char *low = PyArray_BYTES(array), *high = low + PyArray_ITEMSIZE(array);
  for (int axis = 0; axis < PyArray_NDIM(array); axis++) {
    npy_intp reach = PyArray_STRIDE(array, axis) * (PyArray_DIM(array, axis) - 1);
    if (reach < 0) low += reach;
    else high += reach;
  }
  char *start = PyArray_BYTES(contiguous);
  return PyArray_SIZE(contiguous) && low < start + PyArray_NBYTES(contiguous) && start < high;
}

/* A kernel may write over the very array that it reads. Any other input in the way is copied. */
static int clear_the_way(Call *call, const Operand *output) {
  PyArrayObject *out = output->array;
  for (Operand *other = call->operands; other < output; other++) {
    PyArrayObject *array = other->array;
    if (!array || !may_overlap(array, out)) continue;
    if (other >= call->operands + call->inputs) {
      PyErr_Format(PyExc_ValueError, "%s: the arrays for %s and %s overlap", call->kernel->name,
                   other->port->path, output->port->path);
      return -1;
    }
    if (array == out && other->port->rank == output->port->rank) continue;
    other->array = (PyArrayObject *)PyArray_NewCopy(array, NPY_CORDER);
    Py_DECREF(array);
    if (!other->array) return -1;
  }
  return 0;
}

/* Takes the caller's array for a result, or makes one if there is none. */
static int place_output(Call *call, Operand *output, PyObject *value) {
  const Port *port = output->port;
  int rank = call->leading + port->rank;
  memcpy(call->shape + call->leading, port->shape, sizeof port->shape);
  if (!value) {
    if (rank > 0) output->array = (PyArrayObject *)PyArray_SimpleNew(rank, call->shape, port->type);
    return rank > 0 && !output->array ? -1 : 0;
  }
  PyArrayObject *array = (PyArrayObject *)value;
  if (!PyArray_Check(value) || !PyArray_EquivTypenums(PyArray_TYPE(array), port->type) ||
      !PyArray_ISCARRAY(array)) {
    PyArray_Descr *type = PyArray_DescrFromType(port->type);
    PyErr_Format(PyExc_ValueError, "%s: out needs a writeable %S array in C order for %s",
                 call->kernel->name, type, port->path);
    Py_DECREF(type);
    return -1;
  }
  if (PyArray_NDIM(array) != rank || !PyArray_CompareLists(PyArray_DIMS(array), call->shape, rank))
    return fail_with_shapes(call, "%s: the array for %s has shape %R, not %R", port,
                            PyArray_NDIM(array), PyArray_DIMS(array), rank, call->shape);
  Py_INCREF(value);
  output->array = array;
  return clear_the_way(call, output);
}

static PyObject *result_of(const Port **next, Operand **operand) {
  const Port *port = (*next)++;
  if (!port->fields) {
    Operand *output = (*operand)++;
    Py_XINCREF(output->array);
    if (output->array) return (PyObject *)output->array;
    PyArray_Descr *type = PyArray_DescrFromType(port->type);
    PyObject *number = PyArray_Scalar(&output->number, type, NULL);
    Py_DECREF(type);
    return number;
  }
  PyObject *fields = PyObject_CallNoArgs(Fields);
  for (int k = 0; fields && k < port->fields; k++) {
    PyObject *key = (*next)->key, *field = result_of(next, operand);
    if (!field || PyDict_SetItem(fields, key, field)) Py_CLEAR(fields);
    Py_XDECREF(field);
  }
  return fields;
}

static PyObject *results_of(Call *call, const Port *next) {
  Operand *operand = call->operands + call->inputs;
  int count = call->kernel->results;
  if (count == 1) return result_of(&next, &operand);
  PyObject *tuple = PyTuple_New(count);
  for (int k = 0; tuple && k < count; k++) {
    PyObject *result = result_of(&next, &operand);
    if (result) PyTuple_SET_ITEM(tuple, k, result);
    else Py_CLEAR(tuple);
  }
  return tuple;
}

/* ---- Running ---- */

/* The bytes from one instance to the next along a leading axis: 0 where they share the operand. */
static ptrdiff_t step_of(const Call *call, const Operand *operand, int axis) {
  int own = axis - (call->leading - leading_of(operand));
  return own < 0 || PyArray_DIM(operand->array, own) == 1 ? 0 : PyArray_STRIDE(operand->array, own);
}

static int run(Call *call) {
  char *data[MOST_OPERANDS];
  ptrdiff_t step[MOST_OPERANDS], length = 1, done = 0;
  for (int k = 0; k < call->count; k++) {
    Operand *operand = &call->operands[k];
    data[k] = operand->array ? PyArray_BYTES(operand->array) : (char *)&operand->number;
    step[k] = 0;
  }
  /* One loop takes as many of the last axes as every operand steps through evenly. */
  int outer = call->leading, status = 0;
  for (; outer > 0; outer--) {
    int even = 1;
    for (int k = 0; k < call->count && call->shape[outer - 1] > 1; k++) {
      ptrdiff_t own = step_of(call, &call->operands[k], outer - 1);
      if (length == 1) step[k] = own;
      even &= own == step[k] * length;
    }
    if (!even) break;
    length *= call->shape[outer - 1];
  }
  npy_intp total = PyArray_MultiplyList(call->shape, call->leading), index[NPY_MAXDIMS];
  memset(index, 0, (size_t)outer * sizeof(npy_intp));
  PyThreadState *thread = total > 1 ? PyEval_SaveThread() : NULL;
  while (done < total && !status) {
    ptrdiff_t count = length;
    status = call->kernel->loop(data, step, &count);
    done += count;
    for (int axis = outer - 1; axis >= 0; axis--) {
      int wraps = ++index[axis] == call->shape[axis];
      for (int k = 0; k < call->count; k++)
        data[k] += step_of(call, &call->operands[k], axis) * (wraps ? 1 - index[axis] : 1);
      if (!wraps) break;
      index[axis] = 0;
    }
  }
  if (thread) PyEval_RestoreThread(thread);
  return status ? fail_with_status(call, status, done) : 0;
}

static PyObject *call_with(Call *call, PyObject *const *given) {
  const Kernel *kernel = call->kernel;
  const Port *next = kernel->ports;
  for (int k = 0; k < kernel->arguments; k++)
    if (read_tree(call, &next, given[k], read_input)) return NULL;
  call->inputs = call->count;
  const Port *results = next;
  PyObject *out = given[kernel->arguments] == Py_None ? NULL : given[kernel->arguments];
  int is_tuple = out && kernel->results != 1;
  if (is_tuple && (!PyTuple_Check(out) || PyTuple_GET_SIZE(out) != kernel->results))
    return PyErr_Format(PyExc_ValueError, "%s: out must be a tuple of %d", kernel->name,
                        kernel->results);
  for (int k = 0; k < kernel->results; k++) {
    PyObject *place = is_tuple ? PyTuple_GET_ITEM(out, k) : out;
    if (read_tree(call, &next, place == Py_None ? NULL : place, place_output)) return NULL;
  }
  return run(call) ? NULL : results_of(call, results);
}

static PyObject *call_kernel(const Kernel *kernel, PyObject *const *args, Py_ssize_t positional,
                             PyObject *keywords) {
  PyObject *given[MOST_OPERANDS + 1];
  if (bind_arguments(kernel, args, positional, keywords, given)) return NULL;
  Call call;
  call.kernel = kernel;
  call.count = call.leading = 0;
  PyObject *results = call_with(&call, given);
  for (int k = 0; k < call.count; k++) Py_XDECREF(call.operands[k].array);
  return results;
}

/* ---- The module ---- */

static PyObject *field_or_attribute(PyObject *fields, PyObject *name) {
  PyObject *value = PyObject_GenericGetAttr(fields, name);
  if (value || !PyErr_ExceptionMatches(PyExc_AttributeError)) return value;
  PyErr_Clear();
  value = PyDict_GetItemWithError(fields, name);
  Py_XINCREF(value);
  return value || PyErr_Occurred() ? value : PyObject_GenericGetAttr(fields, name);
}

static PyObject *make_module(PyModuleDef *definition, const Kernel *kernels, int count) {
  static PyTypeObject fields_type = {PyVarObject_HEAD_INIT(NULL, 0).tp_name = MODULE ".Fields",
                                     .tp_doc = "A struct: a dict whose keys are also attributes.",
                                     .tp_flags = Py_TPFLAGS_DEFAULT,
                                     .tp_getattro = field_or_attribute};
  import_array();
  for (int k = 0; k < count; k++)
    for (Port *port = kernels[k].ports; port->name; port++)
      if (!(port->key = PyUnicode_InternFromString(port->name))) return NULL;
  fields_type.tp_base = &PyDict_Type;
  if (PyType_Ready(&fields_type) || !(out_key = PyUnicode_InternFromString("out"))) return NULL;
  Fields = (PyObject *)&fields_type;
  KernelError = PyErr_NewExceptionWithDoc(MODULE ".KernelError", "A kernel failed at run time.",
                                          PyExc_ValueError, NULL);
  PyObject *module = KernelError ? PyModule_Create(definition) : NULL;
  if (module && (PyObject_SetAttrString(module, "KernelError", KernelError) ||
                 PyObject_SetAttrString(module, "Fields", Fields)))
    Py_CLEAR(module);
  return module;
}
