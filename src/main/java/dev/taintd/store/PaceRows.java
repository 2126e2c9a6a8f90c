package dev.taintd.store;

import org.springframework.data.jpa.repository.JpaRepository;

interface PaceRows extends JpaRepository<PaceRow, String> {}
