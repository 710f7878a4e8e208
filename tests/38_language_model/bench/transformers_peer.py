"""The benchmark's peer: transformers' Llama with random weights and a static cache, under torch.compile."""

from typing import Any

import torch
from transformers import AutoModelForCausalLM, LlamaConfig, StaticCache


class Decoder:
    """Makes tokens greedily, after `context` random ones. `settings` are those of a config.json."""

    def __init__(self, context: int, capacity: int, device: str, **settings: Any) -> None:
        config = LlamaConfig(**settings)
        with torch.device(device):
            self.model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval()
            self.token = torch.zeros(1, 1, dtype=torch.long)
            prompt = torch.randint(config.vocab_size, (1, context))
        self.model.requires_grad_(False)
        self.context = context
        self.cache = StaticCache(config, max_cache_len=capacity)
        self.step(prompt)
        self.compiled_step = torch.compile(self.step, fullgraph=True)

    def step(self, tokens: torch.Tensor) -> None:
        """Like the lesson's step, it keeps its token and its position on the device."""
        logits = self.model(tokens, past_key_values=self.cache, use_cache=True).logits
        self.token.copy_(logits[:, -1:].argmax(dim=-1))

    def generate(self, count: int) -> None:
        """Begins at the end of the prompt. Nothing here waits for the device, so a graph can hold it."""
        lengths = [layer.cumulative_length for layer in self.cache.layers]
        torch._foreach_zero_(lengths)
        torch._foreach_add_(lengths, self.context)
        with torch.no_grad():
            for _ in range(count):
                self.compiled_step(self.token)
