"""TRL's trainer takes the file of `export chats` unchanged.

It downloads a model and needs `trl`, so it runs only when it is named:

    pytest python/tests/train_with_trl.py
"""

import json
import math
from importlib.resources import files

from datasets import load_dataset
from transformers import AutoTokenizer
from trl import SFTConfig, SFTTrainer

from support import run

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_a_few_steps_of_training(tmp_path):
    path = tmp_path / "chats.jsonl"
    run("lgeneral-bench", "export", "chats", "--turns", 3, "--scenario", "L1", "--out", path)
    chats = load_dataset("json", data_files=str(path), split="train", cache_dir=str(tmp_path))
    written = [json.loads(line) for line in path.read_text().splitlines()]
    assert list(chats["messages"]) == [chat["messages"] for chat in written]

    # This model's own template leaves out tools and calls. Qwen's has the same special tokens.
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    tokenizer.chat_template = (files("trl") / "chat_templates/qwen2_5_training.jinja").read_text()
    config = SFTConfig(
        output_dir=str(tmp_path),
        max_steps=3,
        per_device_train_batch_size=1,
        max_length=None,
        assistant_only_loss=True,
        learning_rate=1e-4,
        logging_steps=1,
        bf16=False,
        use_cpu=True,
        save_strategy="no",
        report_to="none",
    )
    trainer = SFTTrainer(MODEL, args=config, train_dataset=chats, processing_class=tokenizer)
    (labels,) = trainer.data_collator([trainer.train_dataset[0]])["labels"]
    taught = tokenizer.decode(labels[labels >= 0])
    assert '"name": "act"' in taught
    assert "Your units" not in taught

    trainer.train()
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    assert len(losses) == 3
    assert all(math.isfinite(loss) and loss > 0 for loss in losses)
