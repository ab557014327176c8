"""Seats a small instruction model that runs on this machine, and measures it against `random`.

    pip install ".[train]" transformers
    python examples/language_model.py --deals 10

The model comes from Hugging Face's hub on first use, or from a folder that `--model` names. It is also a bot
for any command, as `examples/language_model.py:bot`.
"""

import argparse
import functools

from transformers import AutoModelForCausalLM, AutoTokenizer

import hearts_agents

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
OPENING = "I choose the legal card"  # left to itself, so small a model seldom gets to a card
load_model = functools.cache(AutoModelForCausalLM.from_pretrained)  # a game makes a bot for each seat


def bot(name: str = MODEL, most_tokens: int = 6) -> hearts_agents.TextBot:
    tokenizer, model = AutoTokenizer.from_pretrained(name), load_model(name)

    def answer(prompt: str) -> str:
        chat = [{"role": "user", "content": prompt}, {"role": "assistant", "content": OPENING}]
        inputs = tokenizer.apply_chat_template(chat, continue_final_message=True, return_tensors="pt")
        tokens = model.generate(**inputs, max_new_tokens=most_tokens, do_sample=False)
        return OPENING + tokenizer.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)

    return hearts_agents.TextBot(answer)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure a language model at Hearts.")
    parser.add_argument("--model", default=MODEL, help="a name on the hub, or a folder (default %(default)s)")
    parser.add_argument("--deals", type=int, default=10, help="each is played twice (default %(default)s)")
    options = parser.parse_args()
    result = hearts_agents.evaluate(bot(options.model), "random", deals=options.deals)
    # The bot has said on stderr how many of its answers were replaced.
    print(f"Margin over random: {result.margin:+.2f} ± {result.ci95:.2f} on {result.deals:,} deals.")
