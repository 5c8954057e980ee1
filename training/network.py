"""What the networks are built of, and the optimiser that trains them in few steps."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

_FILTER_NORM = 2.0
"""About where the optimiser's steps and its decay balance."""
_EPSILON = 1e-5
"""Of a batch norm."""


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def answered(network: nn.Module, inputs: Tensor) -> Tensor:
    """A training step's answers, in half precision where the processor is faster with it."""
    native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    with torch.autocast("cpu", torch.bfloat16, enabled=native):
        answers: Tensor = network(inputs)
    return answers.float()


def load_exported(network: nn.Module, path: Path, inputs: Tensor) -> None:
    """Gives the network the weights of its ONNX file, so that no checkpoint need be kept.

    Export folds each batch norm into its convolution. They are parted again here, with the
    statistics of `inputs`, so that the answers stay the same.
    """
    graph = onnx.load(path).graph
    stored = {its.name: torch.tensor(numpy_helper.to_array(its)) for its in graph.initializer}
    weighted = ([stored[name] for name in node.input if name in stored] for node in graph.node)
    nodes = filter(None, weighted)
    folded: list[Tensor] = []

    def load_convolution(module: Any, _: object) -> None:
        weight, *biases = next(nodes)
        if not biases:  # The norm of a transposed convolution is exported by itself.
            gain, bias, mean, variance = next(nodes)
            scale = gain / (variance + _EPSILON).sqrt()
            module.weight.copy_(weight)
            folded[:] = scale, bias - scale * mean
        elif module.bias is None:
            scale = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / _FILTER_NORM
            module.weight.copy_(weight / scale[:, None, None, None])
            folded[:] = scale, biases[0]
        else:
            # The last layer may have gained or lost channels at its end.
            module.weight[: len(weight)] = weight[: len(module.weight)]
            module.bias[: len(weight)] = biases[0][: len(module.bias)]

    def load_norm(module: Any, given: tuple[Tensor]) -> None:
        (scale, bias), (variance, mean) = folded, torch.var_mean(given[0], (0, 2, 3))
        module.running_mean.copy_(mean)
        module.running_var.copy_(variance)
        module.weight.copy_(scale * (variance + module.eps).sqrt())
        module.bias.copy_(bias + scale * mean)

    loaders = {nn.Conv2d: load_convolution, nn.ConvTranspose2d: load_convolution}
    loaders |= {nn.BatchNorm2d: load_norm}
    layers = (its for its in network.modules() if type(its) in loaders)
    hooks = [its.register_forward_pre_hook(loaders[type(its)]) for its in layers]
    with torch.no_grad():
        network.eval()(inputs)
    network.train()
    for hook in hooks:
        hook.remove()


class Muon:
    """Momentum with orthogonalised steps, after Keller Jordan's optimiser of that name.

    PyTorch's own takes only matrices and works in bfloat16, which most CPUs emulate slowly.
    """

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self.momenta = [(weight, torch.zeros_like(weight)) for weight in weights]

    def step(self, rate: float, decay: float) -> None:
        with torch.no_grad():
            for weight, momentum in self.momenta:
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 0.08)
                step = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
                step = step / (step.norm() + 1e-8)
                for _ in range(5):
                    gram = step @ step.T
                    step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
                weight.mul_(1 - rate * decay).sub_(step.reshape(weight.shape), alpha=rate)


class Optimiser:
    """Muon for the hidden convolutions and Adam for the rest, warming up and then slowing down."""

    def __init__(self, network: nn.Module, steps: int, rate: float) -> None:
        self.network, self.steps, self.rate, self.taken = network, steps, rate, 0
        hidden = [weight for weight in network.parameters() if weight.ndim == 4][:-1]
        self.muon = Muon(hidden)
        others = (w for w in network.parameters() if all(w is not its for its in hidden))
        self.adam = torch.optim.Adam(others)

    def state(self) -> dict[str, Any]:
        momenta = [momentum for _, momentum in self.muon.momenta]
        return {"taken": self.taken, "adam": self.adam.state_dict(), "muon": momenta}

    def load(self, state: dict[str, Any]) -> None:
        self.taken = state["taken"]
        self.adam.load_state_dict(state["adam"])
        for (_, momentum), saved in zip(self.muon.momenta, state["muon"], strict=True):
            momentum.copy_(saved)

    def step(self, loss: Tensor) -> None:
        self.taken += 1
        pace = self.rate * min(self.taken / 60, 1, 0.01 + (1 - self.taken / self.steps) / 0.7)
        self.network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call, unused-ignore]
        self.adam.param_groups[0]["lr"] = 0.004 * pace
        self.adam.step()
        self.muon.step(0.015 * pace, decay=0.02)
