"""The two operators, as PyTorch sees them. They are held to PyTorch's own arithmetic in double precision."""

import os
from typing import ClassVar

import pytest
import torch
from norm_op import add_rmsnorm

pytestmark = pytest.mark.skipif(
    not torch.cuda.is_available(), reason=f"PyTorch {torch.__version__} cannot use the GPU"
)

STAGES = ["values", "strides", "the current stream", "backward", "opcheck and torch.compile"]
SHAPES = [(5, 576), (3, 4099), (2, 3, 24), (31,), (7, 1), (0, 8), (3, 0)]
EPSILON = 0.25  # large, so that it shows in the results

# Each makes a (6, 40) view of a (12, 80) tensor.
VIEWS = {
    "transposed": lambda whole: whole.view(-1)[:240].view(40, 6).T,
    "every other row of a tensor": lambda whole: whole[::2, :40],
    "one row, repeated": lambda whole: whole[0, :40].expand(6, 40),
    "not aligned": lambda whole: whole.view(-1)[1:241].view(6, 40),
}


class WrongValuesError(AssertionError):
    finding: ClassVar[dict[str, object]] = {"kind": "wrong values"}


def stage(number):
    return pytest.mark.stage(number, len(STAGES), STAGES[number - 1])


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(int(os.environ.get("STEPS_SEED") or 39))


def random(*shape):
    return torch.empty(shape).uniform_(-2, 2).bfloat16().cuda()


def random_inputs(*shape):
    return {"x": random(*shape), "residual": random(*shape), "weight": random(shape[-1])}


def on_host(tensor):
    return tensor.detach().cpu().double()


def rounded_total(inputs):
    return (on_host(inputs["residual"]) + on_host(inputs["x"])).bfloat16().double()


def normalised(total, weight):
    return total * torch.rsqrt(total.square().mean(-1, keepdim=True) + EPSILON) * weight


def require_close(what, actual, expected, advice, slack=0.0):
    """Allows three roundings to bf16, and `slack` besides."""
    assert actual.shape == expected.shape, f"{what} has shape {[*actual.shape]}, not {[*expected.shape]}."
    assert actual.dtype == torch.bfloat16, f"{what} is {actual.dtype}, not torch.bfloat16."
    values = on_host(actual)
    close = (values - expected).abs() <= 3.1 / 256 * expected.abs() + slack
    for index in map(tuple, (~close).nonzero().tolist()):
        raise WrongValuesError(
            f"{what} is wrong. At {index}: {values[index]:.4g}, not {expected[index]:.4g}.\n{advice}"
        )


def require_results(situation, results, inputs, advice=""):
    out, total = results
    expected = rounded_total(inputs)
    require_close(f"{situation}, out", out, normalised(expected, on_host(inputs["weight"])), advice)
    require_close(f"{situation}, residual + x", total, expected, advice)


def call_into(inputs, out):
    torch.ops.steps.add_rmsnorm_into(inputs["x"], inputs["residual"], inputs["weight"], EPSILON, out)


def require_into(situation, inputs, out, advice=""):
    before = {name: tensor.clone() for name, tensor in inputs.items()}
    call_into(inputs, out.fill_(torch.nan))
    require_results(f"In add_rmsnorm_into, {situation}", (out, inputs["residual"]), before, advice)


def require_functional(situation, inputs, advice=""):
    before = {name: tensor.clone() for name, tensor in inputs.items()}
    require_results(f"In add_rmsnorm, {situation}", add_rmsnorm(**inputs, epsilon=EPSILON), before, advice)
    for name, tensor in inputs.items():
        assert torch.equal(tensor, before[name]), f"add_rmsnorm changes {name}, which must stay as it was."


@stage(1)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_kernel_gives_the_values(shape):
    require_into(f"with shape {shape}", random_inputs(*shape), random(*shape))


@stage(1)
def test_arguments_that_do_not_fit_are_refused():
    misfits = {
        "x in float32": {"x": random(4, 8).float()},
        "a weight on the CPU": {"weight": random(8).cpu()},
        "a weight that is too long": {"weight": random(9)},
        "a residual of another shape": {"residual": random(8, 4)},
    }
    for name, misfit in misfits.items():
        try:
            call_into(random_inputs(4, 8) | misfit, random(4, 8))
        except RuntimeError:
            continue
        pytest.fail(f"add_rmsnorm_into accepts {name}. It must raise an error.")


@stage(2)
@pytest.mark.parametrize("view", VIEWS)
def test_inputs_may_be_views(view):
    advice = "The kernel knows nothing of strides. Is what it gets compact?"
    inputs = random_inputs(6, 40) | {"x": VIEWS[view](random(12, 80))}
    require_into(f"where x is {view}", inputs, random(6, 40), advice)
    inputs = random_inputs(6, 40) | {"weight": random(80)[::2]}
    require_into("where weight is every other element of a tensor", inputs, random(6, 40), advice)


@stage(2)
@pytest.mark.parametrize("name", ["residual", "out"])
def test_a_view_to_write_is_written_or_refused(name):
    inputs = random_inputs(6, 40) | {"out": random(6, 40), name: VIEWS["transposed"](random(12, 80))}
    out = inputs.pop("out")
    try:
        require_into(
            f"where {name} is transposed", inputs, out, "Refuse such a tensor, or get the results into it."
        )
    except RuntimeError:
        torch.cuda.synchronize()  # a kernel that crashed is no refusal


# These come after those of add_rmsnorm_into, since the first call of add_rmsnorm takes PyTorch seconds.
@stage(2)
@pytest.mark.parametrize("shape", SHAPES)
def test_add_rmsnorm_gives_the_values(shape):
    require_functional(f"with shape {shape}", random_inputs(*shape))


@stage(2)
@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", ["x", "residual"])
def test_add_rmsnorm_takes_views(name, view):
    situation = f"where {name} is {view}"
    advice = "Which strides do the tensors have that it makes?"
    try:
        require_functional(situation, random_inputs(6, 40) | {name: VIEWS[view](random(12, 80))}, advice)
    except RuntimeError as error:
        pytest.fail(f"In add_rmsnorm, {situation}: {error}\n{advice}")


# A race could pass by luck. But a graph holds the current stream's work and no other, whatever the timing.
@stage(3)
def test_the_kernel_goes_into_the_current_stream():
    advice = "Does all of the work go into PyTorch's current stream, with no waiting?"
    inputs = random_inputs(5, 576)
    graph = torch.cuda.CUDAGraph()
    try:
        with torch.cuda.graph(graph):
            results = add_rmsnorm(**inputs, epsilon=EPSILON)
    except RuntimeError:
        pytest.fail(f"A CUDA graph cannot capture add_rmsnorm.\n{advice}")
    for tensor in inputs.values():
        tensor.copy_(random(*tensor.shape))
    graph.replay()
    require_results("In a CUDA graph that is replayed on new values", results, inputs, advice)


@stage(4)
@pytest.mark.parametrize("shape", [(2, 3, 24), (5, 576), (31,)])
@pytest.mark.parametrize("used", [("out",), ("out", "total")])
def test_backward_gives_the_gradients(shape, used):
    inputs = {name: tensor.requires_grad_() for name, tensor in random_inputs(*shape).items()}
    incoming = [random(*shape) for _ in used]
    results = add_rmsnorm(**inputs, epsilon=EPSILON)
    gradients = torch.autograd.grad(results[: len(used)], [*inputs.values()], incoming, allow_unused=True)

    total, weight = rounded_total(inputs).requires_grad_(), on_host(inputs["weight"]).requires_grad_()
    exact = (normalised(total, weight), total)[: len(used)]
    of_total, of_weight = torch.autograd.grad(exact, [total, weight], [*map(on_host, incoming)])
    advice = "Does grad_total count too?" if "total" in used else "Hold backward against the page's formulas."
    for name, gradient, expected in zip(inputs, gradients, (of_total, of_total, of_weight), strict=True):
        what = f"With shape {shape} and a loss that uses {' and '.join(used)}, the gradient of {name}"
        assert gradient is not None, f"{what} is None."
        require_close(what, gradient, expected, advice, slack=0.01 * expected.abs().max().item())


@stage(5)
def test_opcheck_finds_nothing():
    inputs = {name: VIEWS["transposed"](random(12, 80)) for name in ("x", "residual")} | {
        "weight": random(40)
    }
    arguments = (*(tensor.requires_grad_() for tensor in inputs.values()), EPSILON)
    for test, result in torch.library.opcheck(add_rmsnorm, arguments, raise_exception=False).items():
        advice = "\nDo the fake's results have the real ones' shapes, dtypes and strides?"
        assert result == "SUCCESS", (
            f"Where x and residual are transposed, opcheck's {test} fails: {result}"
            + (advice if test == "test_faketensor" else "")
        )


# aot_eager traces as the default backend does, but generates no kernels, which would take far longer.
@stage(5)
def test_torch_compile_traces_both_operators():
    def both(inputs, out):
        results = add_rmsnorm(**inputs, epsilon=EPSILON)
        call_into(inputs, out)
        return results

    inputs, out = random_inputs(5, 576), random(5, 576).fill_(torch.nan)
    before = {name: tensor.clone() for name, tensor in inputs.items()}
    results = torch.compile(both, backend="aot_eager", fullgraph=True)(inputs, out)
    require_results("In add_rmsnorm, under torch.compile", results, before)
    advice = "Does the schema say which tensors are written?"
    require_results("In add_rmsnorm_into, under torch.compile", (out, inputs["residual"]), before, advice)
