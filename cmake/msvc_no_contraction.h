// Goes before every file under MSVC, where only a pragma forbids fused multiply-adds in all
// versions.
#pragma fp_contract(off)
