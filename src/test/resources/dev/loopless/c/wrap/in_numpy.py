"""Checks the module of model.mx against NumPy. The argument is its float type."""

import ast
import inspect
import pathlib
import sys
import threading
import types
import unittest

import model
import numpy as np

dtype = np.dtype(sys.argv.pop())
random = np.random.default_rng(1)


def numbers(*shape):
    return random.uniform(0.5, 2, shape).astype(dtype)


def turn(A, x, gain):
    turned = np.einsum("...ij,...j->...i", A, x)
    y = np.asarray(gain)[..., None] * turned
    row = np.broadcast_to(turned, y.shape)[..., None, :]
    return y, y[..., None] * np.asarray(x)[..., None, :], (y * y).sum(-1), row


class Module(unittest.TestCase):
    def same(self, results, expected):
        for result, wanted in zip(results, expected, strict=True):
            self.assertEqual(result.shape, np.shape(wanted))
            np.testing.assert_allclose(result, wanted, rtol=50 * np.finfo(dtype).eps)

    def test_any_memory_order_and_type(self):
        A, x = numbers(2, 3), numbers(6)[::-2]
        unaligned = np.frombuffer(b"." + A.tobytes(), dtype, offset=1).reshape(2, 3)
        for given in A, np.asfortranarray(A), A.tolist(), A.astype(">f8"), unaligned:
            self.same(model.turn(given, x, 2), turn(A, x, 2))
        self.same(model.turn(gain=np.float32(2), x=[1, 2, 3], A=A), turn(A, [1, 2, 3], 2))
        self.assertEqual([each.dtype for each in model.turn(A, x, 2.0)], [dtype] * 4)

    def test_leading_axes_broadcast(self):
        for a, b, c in [
            ((5,), (5,), (5,)),
            ((4, 1, 2), (3, 2), ()),
            ((), (1,), (2, 3, 4)),
            ((2, 3, 1), (2, 3, 1), (3, 1)),
            ((0, 2), (), (2,)),
            ((2, 0), (), (1,)),
        ]:
            A, x, gain = numbers(*a, 2, 3), numbers(*b, 6)[..., :3], numbers(*c[::-1]).T
            self.same(model.turn(A, x, gain), turn(A, x, gain))
            self.same(model.turn(np.asfortranarray(A), x, gain), turn(A, x, gain))

    def test_packed_matrices_are_whole(self):
        S, D, L = numbers(3, 3), np.diag(numbers(3)), np.tril(numbers(3, 3))
        S += S.T
        P = L @ S @ L.T + D
        self.same(model.packed(S, D, L, True), (P, L @ D, P[0, 0] > 5))
        _, T, large = model.packed(S, D, L, lambda_=[False, True])
        self.same([T], [[2 * L, L @ D]])
        self.assertEqual(large.dtype, bool)

    def test_structs_are_dicts_objects_or_tuples(self):
        drag, v = numbers(2, 2), numbers(2)
        gains = {"drag": drag, "steps": 3}
        for cart in (
            {"mass": 2, "gains": gains, "on": True},
            types.SimpleNamespace(mass=2, gains=types.SimpleNamespace(**gains), on=True),
            (2, (drag, 3), True),
        ):
            a, heavier, J = model.slow(cart, v)
            self.same([a, J], [1.5 * drag @ v, [[0, 2 * v[1]], [v[1], v[0]], [0, 0]]])
            self.same([heavier.mass, heavier["gains"].drag, heavier.gains.steps], [3, drag.T, 4])
        _, many, _ = model.slow({**heavier, "mass": [1, 2, 3]}, v)
        self.assertEqual(many.on.tolist(), [True] * 3)
        model.slow(many, v, out=(None, many, None))
        self.same([many.mass, many.gains.drag], [[3, 4, 5], [drag.T] * 3])
        for message, wrong in [
            ("cart.gains has no field steps", (2, {"drag": drag}, True)),
            (r"cart.gains.drag has shape \(2,\)", (2, (v, 3), True)),
            ("cart has 2 items for 3 fields", (2, gains)),
        ]:
            self.assertRaisesRegex(ValueError, message, model.slow, wrong, v)

    def test_errors_name_the_argument(self):
        A, x = numbers(2, 3), numbers(3)
        for kind, message, arguments in [
            (ValueError, r"A has shape \(3, 2\), which must end in \(2, 3\)", (A.T, x, 1)),
            (ValueError, r"x has shape \(\), ", (A, 1.0, 1)),
            (ValueError, r"axes of gain, \(5,\), do not broadcast", (A, numbers(4, 3), numbers(5))),
            (ValueError, "turn: A: ", ([[1, 2, 3], [1]], x, 1)),
            (TypeError, "x must be float.., not complex", (A, x * 1j, 1)),
            (TypeError, "gain must be float.., not object", (A, x, None)),
            (TypeError, "lacks the argument gain", (A, x)),
            (TypeError, "takes 3 arguments", (A, x, 1, 1)),
        ]:
            self.assertRaisesRegex(kind, message, model.turn, *arguments)
        self.assertRaisesRegex(TypeError, "got x twice", model.turn, A, x, 1, x=x)
        self.assertRaisesRegex(TypeError, "no argument y", model.turn, A, x, 1, y=x)
        self.assertRaisesRegex(TypeError, "k must be int64", model.pick, x, 1.5)
        self.same([model.pick(x, 2), model.pick(x, [3, 4])], [2 * x[0], [3 * x[0], 4 * x[0]]])

    def test_a_failure_is_an_exception(self):
        self.same([model.raise_to(θ=4, class_=1, out_=[1, 2])], [[3, 5]])
        self.assertEqual(model.with_(2), 4)
        message = r'^model.mx:\d+: θ must be "positive", 100%s'
        self.assertRaisesRegex(model.KernelError, message + "$", model.raise_to, -1, 0, [1, 2])
        θ = np.ones((3, 4))
        θ[1, 2] = 0
        with self.assertRaisesRegex(model.KernelError, message + r", in instance \(1, 2\)"):
            model.raise_to(θ, numbers(4), [1, 2])

    def test_results_go_where_they_are_told(self):
        rows = numbers(9, 2)
        for source, target in (slice(None), slice(None)), (slice(8), slice(1, 9)), (0, slice(9)):
            given, out = rows[source], rows[target]
            out = given if source == target else out
            expected = np.broadcast_to(2 * given + 1, out.shape)
            self.assertIs(model.raise_to(np.full(len(out), 4), 1, given, out=out), out)
            self.same([out], [expected])
        for wrong in rows, np.zeros(2, int), np.zeros(4, dtype)[::2], [0, 0]:
            self.assertRaises(ValueError, model.raise_to, 1, 1, [1, 2], out=wrong)
        y, A, x = numbers(2), numbers(2, 3), numbers(3)
        self.same(model.turn(A, x, 1, out=(y, None, None, None)), turn(A, x, 1))
        with self.assertRaisesRegex(ValueError, "overlap"):
            model.turn(A, x, 1, out=(y, None, None, y[None]))

    def test_no_reference_leaks(self):
        A, x = numbers(2, 3), numbers(3)
        before = sys.getrefcount(A), sys.getrefcount(x), sys.getrefcount(dtype)
        for _ in range(100):
            model.turn(A, x, 1)
            self.assertRaises(TypeError, model.turn, A, x, "one")
        self.assertEqual((sys.getrefcount(A), sys.getrefcount(x), sys.getrefcount(dtype)), before)

    def test_other_threads_run_meanwhile(self):
        """With no switches by the clock, this thread runs again only if the call lets it."""
        out, gains, calls = np.zeros((100_000, 2), dtype), np.ones(100_000, dtype), []
        seen = False

        def work():
            while not seen and len(calls) < 10_000:
                calls.append(model.raise_to(gains, 1, 2 * [1], out=out))

        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        worker = threading.Thread(target=work)
        worker.start()
        seen = True
        worker.join()
        self.assertLess(len(calls), 10_000)

    def test_documentation(self):
        text = 'Turns x. Quotes """ and \\, an é, 100%s, */ and ??/ stay text."\\\n'
        self.assertTrue(model.turn.__doc__.startswith(text))
        self.assertEqual(str(inspect.signature(model.turn)), "(A, x, gain, *, out=None)")
        stubs = pathlib.Path(model.__file__).parent / "model-stubs" / "__init__.pyi"
        tree = ast.parse(stubs.read_text("utf-8"))
        functions = {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}
        self.assertEqual(ast.get_docstring(functions["turn"]), model.turn.__doc__)
        self.assertEqual([each.arg for each in functions["raise_to"].args.args], ["θ", "class_", "out_"])


unittest.main()
