"""Checks the library of model.mx against CasADi's own derivatives. The argument is a tolerance."""

import sys
import unittest

import casadi as ca
import numpy as np

tolerance = float(sys.argv.pop())
random = np.random.default_rng(1)


def load(name):
    return ca.external(name, "./model.so")


def turn(A, x, gain):
    y = gain * A @ x
    return y, y @ x.T, ca.dot(y, y), (A @ x).T


def packed(S, D, L):
    S, D, L = ca.triu2symm(ca.triu(S)), ca.diag(ca.diag(D)), ca.tril(L)
    P = L @ S @ L.T + D
    return P, L @ D, P[0, 0] > 5


def second_order(function, shapes, point):
    """Values, and first and second derivatives by each of CasADi's routes."""
    z = ca.MX.sym("z", len(point))
    parts = ca.vertsplit(z, np.cumsum([0] + [m * n for m, n in shapes]).tolist())
    y = ca.densify(ca.veccat(*function(*map(ca.reshape, parts, shapes))))
    weights = ca.DM(np.linspace(1, 2, y.numel()))
    J = ca.jacobian(y, z)
    all = [y, J, ca.jtimes(y, z, z), ca.jacobian(J, z), *ca.hessian(ca.dot(weights, y * y), z)]
    return [each.full() for each in ca.Function("all", [z], all)(point)]


class Library(unittest.TestCase):
    def agree(self, ours, theirs, shapes, point):
        for a, b in zip(second_order(ours, shapes, point), second_order(theirs, shapes, point)):
            np.testing.assert_allclose(a, b, rtol=tolerance, atol=tolerance)

    def test_derivatives(self):
        self.agree(load("turn"), turn, [(2, 3), (3, 1), (1, 1)], random.uniform(0.5, 2, 10))

    def test_entries_that_a_structure_fixes_have_no_slope(self):
        S = random.uniform(0.5, 1, (3, 3))
        point = np.concatenate([(S + S.T).ravel(), random.uniform(0.5, 2, 18)])
        self.agree(lambda *each: load("packed")(*each, 1), packed, [(3, 3)] * 3, point)

    def test_derivatives_pass_through_loops_and_calls(self):
        self.agree(lambda a: [load("root")(a)], lambda a: [ca.sqrt(a)], [(1, 1)], [2.0])

    def test_sparsity_and_names(self):
        self.assertEqual(load("packed").sparsity_out(1), ca.Sparsity.lower(3))
        self.assertEqual(load("raise_to").name_in(), ["theta", "class", "out"])
        A, x = ca.MX.sym("A", 2, 3), ca.MX.sym("x", 3)
        self.assertEqual(
            ca.jacobian(load("turn")(A, x, 2)[0], A).sparsity(), ca.jacobian(A @ x, A).sparsity()
        )

    def test_each_field_of_a_struct_is_an_argument(self):
        slow = load("slow")
        names = ["cart_mass", "cart_gains_drag", "cart_gains_steps", "cart_on", "v"]
        self.assertEqual(slow.name_in(), names)
        self.assertEqual(slow.sparsity_out("J").nnz(), 3)
        self.agree(
            lambda mass, drag, v: slow(mass, drag, 3, 1, v)[:5],
            lambda mass, drag, v: (3 * drag @ v / mass, mass + 1, drag.T, ca.DM(4), ca.DM(0)),
            [(1, 1), (2, 2), (2, 1)],
            random.uniform(0.5, 2, 7),
        )

    def test_failures(self):
        self.assertEqual(load("raise_to")(4, 1, [1, 2]).elements(), [3, 5])
        self.assertRaises(RuntimeError, load("raise_to"), -4, 1, [1, 2])
        self.assertRaises(RuntimeError, load("jac_raise_to"), -4, 1, [1, 2], 0)
        self.assertEqual(load("pick")([2, 0, 0], 3), 6)
        self.assertRaises(RuntimeError, load("pick"), [2, 0, 0], 1.5)


unittest.main()
