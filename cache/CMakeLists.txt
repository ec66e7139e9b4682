target_sources(tusk PRIVATE
  seal_proof.cc
  shortcut_cache.cc
)
