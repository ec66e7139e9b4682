target_sources(tusk PRIVATE
  seal_proof.cc
)
